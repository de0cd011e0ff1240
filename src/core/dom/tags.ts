import { wordSet } from '../text/words.ts';

/** Elements whose content a reader does not see as text. */
export const SILENT_TAGS = wordSet('script style template noscript svg select iframe head textarea noembed noframes');

/** Elements that start a new line. */
export const BLOCK_TAGS = wordSet(
  'address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset figcaption figure ' +
    'footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table tbody ' +
    'tfoot thead tr ul',
);

/** Elements that stand apart from their neighbours on one line. */
export const BOX_TAGS = wordSet('td th img button input select textarea option iframe svg');

export const VOID_TAGS = wordSet(
  'area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr',
);

/** Elements whose text is written without escapes. */
export const RAW_TEXT_TAGS = wordSet('script style xmp iframe noembed noframes noscript plaintext');
