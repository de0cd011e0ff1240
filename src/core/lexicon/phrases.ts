// What the words above a list say of it, and what buttons say.
import { anyOf, LETTERS } from '../text/words.ts';
import { LEXICON, type Lexicon, saying, type WordList } from './lexicon.ts';

export const SUGGESTING = LEXICON.list('suggestion.phrases');
export const FINDING_NOTHING = LEXICON.list('emptySearch.phrases');

/** These phrases are parts of the sentences that sites write, and may end within a word. */
function holding(list: WordList): (lexicon: Lexicon) => (text: string) => boolean {
  const pattern = (lexicon: Lexicon): RegExp => new RegExp(anyOf(lexicon.list(list)));
  return (lexicon) => (text) => lexicon.view(pattern).test(text.toLowerCase().replaceAll('’', "'"));
}

/** The list is an extra to the page's own. */
export const suggests = holding('suggestion.phrases');
/** The list is praise for what the page offers. */
export const praises = holding('praise.phrases');
/** The list is what readers have written about the page's subject. */
export const discusses = holding('readerPost.phrases');

const LISTED = ['searchResult.phrases', 'listedThings.phrases'] as const;
const emptiness = (lexicon: Lexicon): RegExp => {
  const [none, listed] = [anyOf(lexicon.list('noneOf.phrases')), anyOf(lexicon.list(...LISTED))];
  const counted = `(?<![\\d.,] ?(?=\\d)|[\\d${LETTERS}])${none} (?:${listed}|posts|data)(?![${LETTERS}])`;
  return new RegExp(`${counted}|${lexicon.pattern('emptySearch.phrases').source}`, 'i');
};
/** A search or a category is empty. */
export const findsNothing =
  (lexicon: Lexicon) =>
  (text: string): boolean =>
    lexicon.view(emptiness).test(text.replaceAll('’', "'"));

export const saysAction = saying('button.phrases');
const LONGEST_ACTION = 30;

export const isButtonText = (text: string, lexicon: Lexicon): boolean =>
  text.length < LONGEST_ACTION && saysAction(text, lexicon);
