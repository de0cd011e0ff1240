// What the words above a list say of it. Each phrase is a part of the sentences that sites write.
import { LEXICON, type Lexicon, type WordList } from '../lexicon/lexicon.ts';
import { anyOf } from '../text/words.ts';

export const SUGGESTING = LEXICON.list('suggestion.phrases');
export const FINDING_NOTHING = LEXICON.list('emptySearch.phrases');

function holding(list: WordList, other = ''): (text: string) => boolean {
  const pattern = (lexicon: Lexicon): RegExp => new RegExp(anyOf(lexicon.list(list)) + other);
  return (text) => LEXICON.view(pattern).test(text.toLowerCase().replaceAll('’', "'"));
}

/** The list is an extra to the page's own. */
export const suggests = holding('suggestion.phrases');
/** The list is praise for what the page offers. */
export const praises = holding('praise.phrases');
/** A search or a category is empty. */
export const findsNothing = holding(
  'emptySearch.phrases',
  '|(?:^|[ (])0 (?:results|products|items|matches|treffer|ergebnisse|r[ée]sulta)',
);
