// Postcodes, telephone numbers and email addresses. Every repeat is bounded, so no text makes these backtrack far.

const UK_POSTCODE = /\b[A-PR-UWYZ][A-HK-Y]?\d[A-Z\d]? ?\d[ABD-HJLNP-UW-Z]{2}\b/i;
/** Estate agents give only the first half, after the town: "Mill Lane, Oxford OX2" or "Camden, NW1". */
const UK_DISTRICT = /[a-z](?:, ?| | \()(?:[A-PR-UWYZ][A-HK-Y]|[BEGLMNSW])\d[\dA-HJKMNPR-Y]?(?=$|[,.)]| [-–|])/;
const STATES =
  'A[KLRZ]|C[AOT]|D[CE]|FL|G[AU]|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|P[AR]|RI|S[CD]|T[NX]|UT|V[AIT]|W[AIVY]';
/** Five digits alone could be anything, so a ZIP code needs its state, its town and state's name, or its "+4". */
const ZIP_CODE = new RegExp(
  `(?:\\b(?:${STATES}|ZIP|Zip)[.,:]?|, [A-Z][a-z]{3,12}(?: [A-Z][a-z]{3,9})?) \\d{5}\\b|\\b\\d{5}-\\d{4}\\b`,
);
const CANADIAN_POSTCODE = /\b[ABCEGHJ-NPRSTVXY]\d[ABCEGHJ-NPRSTV-Z][ -]?\d[ABCEGHJ-NPRSTV-Z]\d\b/i;
const POSTCODES = [UK_POSTCODE, UK_DISTRICT, ZIP_CODE, CANADIAN_POSTCODE];

export const hasPostcode = (text: string): boolean => POSTCODES.some((postcode) => postcode.test(text));

const PHONES = [
  // +44 (0)1632 960123
  /(?<![\w+])\+ ?[1-9](?:[ .()/–-]{0,2}\d){7,14}(?!\d)/,
  // (202) 555-0143
  /(?<![\w.])(?:\(\d{3}\) ?|\d{3}[ ./–-])\d{3}[ .–-]\d{4}(?![\d-])/,
  // 01632 960123, 01 99 00 12 34; but not the date and time 01.02.2024 10:30
  /(?<![\w.,/-])(?!\d\d[./-]\d\d[./-]\d{4})\(?0[1-9](?:[ .)/–-]{0,2}\d){7,10}(?![\d:])/,
  // Tel. 555-0143
  /\b(?:tel|(?:tele)?phone|ph|mobile|call)\b[.: ]{1,3}\(?\d(?:[ .)–-]{0,2}\d){6}/i,
];

export const hasPhone = (text: string): boolean => PHONES.some((phone) => phone.test(text));

/** Also as staff lists hide it: "ann [at] example.org". */
const EMAIL = /[\p{L}\d](?:@| ?[[(]at[\])] ?)[\p{L}\d-]{1,63}(?:\.| ?[[(]dot[\])] ?)[\p{L}\d]{2}/iu;

export const hasEmail = (text: string): boolean => EMAIL.test(text);
