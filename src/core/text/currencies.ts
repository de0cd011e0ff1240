import { byWord, wordSet } from './words.ts';

export const CODES = wordSet(
  'USD EUR GBP JPY CNY CHF CAD AUD NZD HKD SGD TWD KRW INR SEK NOK DKK ISK PLN CZK HUF RON BGN RUB UAH TRY BRL MXN ' +
    'ARS CLP COP ZAR ILS AED SAR THB VND IDR MYR PHP PKR LKR NPR NGN KES EGP RSD',
);

let allCodes: ReadonlySet<string> | undefined;

/** Whether it is an ISO 4217 code. `CODES` has only those that are read beside an amount. */
export function isCurrency(code: string): boolean {
  if (CODES.has(code)) return true;
  allCodes ??= new Set(Intl.supportedValuesOf('currency'));
  return allCodes.has(code);
}

/** Signs that name one currency. */
const SIGNS = byWord({
  EUR: '€ euro euros Euro Euros EURO eur Eur',
  GBP: '£ ￡',
  USD: 'US$ U$S $US USD$ usd',
  CAD: 'C$ CA$ CAD$ CDN$ Can$ $CA',
  AUD: 'A$ AU$ AUD$',
  NZD: 'NZ$',
  HKD: 'HK$',
  SGD: 'S$ SG$',
  TWD: 'NT$',
  MXN: 'MX$',
  BRL: 'R$',
  JPY: '円 JP¥',
  CNY: 'RMB CN¥',
  KRW: '₩ ￦ 원',
  INR: '₹',
  CHF: 'SFr. Fr.',
  PLN: 'zł',
  CZK: 'Kč',
  HUF: 'Ft',
  RON: 'lei Lei',
  BGN: 'лв лв.',
  RUB: '₽ руб руб. рублей р.',
  UAH: '₴ грн грн.',
  TRY: '₺ TL',
  ILS: '₪',
  THB: '฿',
  VND: '₫ đ VNĐ vnđ',
  IDR: 'Rp Rp.',
  MYR: 'RM',
  PHP: '₱',
  NGN: '₦',
  KES: 'KSh Ksh',
  BDT: '৳',
  KZT: '₸',
});

/** Signs that several currencies share. A country settles them, since its code starts that of its currency. */
const SHARED_SIGNS = byWord({
  'USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP': '$',
  'JPY CNY': '¥ ￥',
  'CNY TWD HKD': '元',
  'SEK NOK DKK ISK': 'kr kr. Kr Kr. :-',
  'INR PKR LKR NPR': 'Rs Rs.',
});

export const ALL_SIGNS: readonly string[] = [...CODES, ...SIGNS.keys(), ...SHARED_SIGNS.keys()];

/** What may settle a shared sign, the most trusted first: the caller's word, then the page's. */
export interface CurrencyHints {
  readonly asked?: string;
  readonly askedCountry: string;
  readonly declared?: string;
  readonly countries: readonly string[];
}

/** The ISO 4217 code of a sign, or null where nothing settles it. An amount without a sign has the sign ''. */
export function currencyOf(sign: string, hints: CurrencyHints, recordCurrency?: string): string | null {
  if (sign === '') return recordCurrency ?? hints.asked ?? null;
  const shared = SHARED_SIGNS.get(sign)?.split(' ');
  if (!shared) return SIGNS.get(sign) ?? sign;
  // Dozens of currencies are written `$`, so any code without a sign of its own may be meant.
  const fitting = (code?: string): string | undefined =>
    code && (shared.includes(code) || (sign === '$' && !CODES.has(code))) ? code : undefined;
  const ofCountry = (country: string): string | undefined => shared.find((code) => code.slice(0, 2) === country);
  return (
    fitting(hints.asked) ??
    fitting(recordCurrency) ??
    ofCountry(hints.askedCountry) ??
    fitting(hints.declared) ??
    hints.countries.map(ofCountry).find(Boolean) ??
    null
  );
}
