// What the links of a pager say, in common languages.

import { anyOf, phrases } from '../text/words.ts';

const any = (list: string): string => anyOf(list.split(',')).replaceAll(' ', '\\s+');

const NEXT = any(
  'next,older,forward,weiter,nächste,nächster,nächsten,weitere,vor,vorwärts,ältere,suivant,suivante,suivants,suivantes,suiv,' +
    'siguiente,siguientes,següent,próxima,próximo,próximos,proxima,seguinte,seguintes,successiva,successivo,successivi,succ,avanti,prossima,' +
    'volgende,nästa,næste,neste,seuraava,järgmine,kitas,nākamā,następna,następny,następne,dalej,další,ďalšia,ďalej,sljedeća,sledeća,' +
    'naslednja,következő,tovább,următoarea,urmatoarea,înainte,sonraki,ileri,следующая,следующий,следующие,след,далее,дальше,вперед,вперёд,' +
    'наступна,далі,следваща,напред,επόμενη,επόμενο,berikutnya,selanjutnya,seterusnya,tiếp,tiếp theo,sau,ถัดไป,หน้าถัดไป,अगला,পরবর্তী,' +
    'التالي,التالية,بعدی,بعد,הבא,次へ,次,次のページ,次のページへ,次ページ,次へ進む,下一页,下一頁,下页,下頁,后页,后一页,다음',
);
const PAGE =
  '(?:page|pages|results?|entries|posts|articles|stories|news|items|products|matches|records|seite|beiträge|einträge|artikel|p[áa]gina|side|sida|' +
  'strona|strana|stránka|sivu|oldal|ergebnisse|résultats|resultados|risultati|sayfa|страница|сторінка|σελίδα|صفحه|الصفحة|페이지|trang)';
/** A blog's list runs back in time. */
const OLDER = any(
  'previous entries,previous posts,earlier posts,entradas antiguas,entradas anteriores,articles plus anciens,post più vecchi,' +
    'articoli meno recenti,postagens mais antigas,oudere berichten,starsze posty,starsze wpisy,предыдущие записи,過去の投稿',
);
const WORDING = `(?:(?:go to|see|view|show|zur)\\s+(?:the\\s+)?)?(?:${PAGE}\\s+)?${NEXT}(?:\\s?\\d{1,3})?(?:\\s*${PAGE})?(?: of results)?`;
/** Hidden words may say it a second time: `Go to next page Next`. */
const SAYS_NEXT = new RegExp(
  `^[\\s>»›→▶►<«‹←[(|.-]*(?:${WORDING}(?:\\s*next(?: page)?)?|次の\\d+件へ?|${OLDER})[\\s>»›→▶►⟩〉❯＞≫\\])|.…:-]*$`,
  'i',
);
const PAGE_NUMBER = new RegExp(`^(?:(?:go to )?${PAGE}\\s*)?[[(|\\s]*(\\d{1,5})[\\])|,\\s]*$`, 'i');

export const LONGEST_WORDING = 40;
/** The last are the ligatures of icon fonts. */
export const ARROW = /^\[?(?:[>›→⇒⟶➔➜▶►▸⟩〉❯＞]|-+>|chevron_right|navigate_next|arrow_forward)\]?$/;
export const DOUBLE_ARROW = /^\[?(?:»|>>|››|≫)\]?$/;
export const LOAD_MORE = phrases(
  'load more, show more, view more, see more, more results, more products, more posts, more stories, more articles, more jobs, mehr laden, mehr anzeigen, ' +
    'weitere laden, voir plus, afficher plus, charger plus, cargar más, ver más, mostrar más, carica altri, mostra altri, carregar mais, meer laden, ' +
    'toon meer, pokaż więcej, показать ещё, показать еще, もっと見る, 加载更多, 더보기',
);

export const MORE_THINGS = /^more (?!(?:about|by|from|in|like|on) )(?:[a-z]+ )?[a-z]+s\W*$/i;

/** `Next article` leads to one thing, and `Next articles` to a list. */
export const NEIGHBOUR = /(?:article|post|story|chapter|beitrag|nächster artikel)\W*$/i;

export const saysNext = (text: string): boolean => text.length <= LONGEST_WORDING && SAYS_NEXT.test(text);

/** The number of `[2]` or `Page 2`, or NaN. */
export const numberIn = (text: string): number => (text.length > 20 ? Number.NaN : Number(PAGE_NUMBER.exec(text)?.[1]));

/** The first number of `21-40`, or NaN. */
export const rangeStart = (text: string): number => Number(/^(\d{0,4}1) ?[-–] ?\d{1,5}$/.exec(text)?.[1]);

// What a page says of its list's length. These are patterns, to be put together in counts.ts.

export const PAGE_WORD = any(
  'page,seite,página,pagina,pàgina,pág.,pag.,side,sida,strona,strana,stránka,sivu,oldal,sayfa,halaman,страница,стр.,сторінка,σελίδα,' +
    'صفحة,صفحه,الصفحة,עמוד,페이지,ページ,trang,หน้า,पृष्ठ',
);
export const TO = any(
  '-,–,—,−,~,〜,to,through,thru,bis,à,a,al,au,até,tot,t/m,till,til,do,až,до,по,έως,sampai,đến,إلى,ถึง',
);
export const OF = any(
  '/,of,out of,from,von,aus,sur,de,des,di,su,dei,van,av,af,z,ze,od,din,из,з,із,от,από,dari,trong,trên,của,من,از,מתוך,จาก',
);
/** May stand before a total. */
export const IN_ALL = any(
  'about,approximately,approx.,around,the,a total of,total,insgesamt,etwa,ungefähr,ca.,environ,un total de,aproximadamente,' +
    'cerca de,circa,un totale di,ongeveer,de,totalt,około,примерно,около',
);
/** Before a number that is only a lower bound. */
export const OVER = any(
  'over,more than,at least,über,mehr als,plus de,más de,mais de,oltre,più di,meer dan,ponad,более',
);
/** What a search finds. */
export const RESULTS = any(
  'result,results,search results,match,matches,hits,records,entries,ergebnis,ergebnisse,ergebnissen,suchergebnisse,treffer,treffern,einträge,' +
    'résultat,résultats,resultado,resultados,resultats,risultato,risultati,resultaat,resultaten,resultat,resultater,träffar,treff,tulosta,' +
    'wynik,wyniki,wyników,výsledky,výsledků,výsledkov,találat,rezultate,rezultata,sonuç,результат,результата,результатов,результатів,' +
    'αποτελέσματα,hasil,kết quả,نتيجة,نتائج,نتیجه,תוצאות,परिणाम,ผลลัพธ์',
);
/** What lists hold. A page counts its reviews, replies and posts for many reasons, so those are not here. */
export const THINGS = any(
  'items,products,articles,listings,offers,ads,jobs,vacancies,positions,openings,properties,homes,cars,vehicles,events,documents,books,' +
    'titles,courses,recipes,hotels,companies,produkte,artikel,angebote,anzeigen,stellen,stellenangebote,immobilien,wohnungen,fahrzeuge,' +
    'veranstaltungen,produits,annonces,offres,biens,productos,artículos,anuncios,ofertas,empleos,prodotti,articoli,annunci,offerte,' +
    'produtos,itens,anúncios,vagas,imóveis,producten,artikelen,vacatures,woningen,produkter,varer,tuotetta,produkty,produktów,ofert,' +
    'ogłoszeń,produktů,položek,termék,produse,ürün,ilan,товар,товара,товаров,товарів,объявлений,объявления,вакансий,вакансии,προϊόντα,' +
    'produk,sản phẩm,منتج,منتجات,מוצרים,รายการ',
);
export const FOUND = any(
  'found,returned,matched,matching,available,total,in total,showing,displaying,viewing,viewed,there are,gefunden,insgesamt,angezeigt,' +
    'trouvé,trouvés,trouvées,il y a,affichage,encontrados,encontradas,encontraron,mostrando,hay,trovati,trovate,gevonden,hittades,visar,viser,' +
    'znaleziono,nalezeno,celkem,bulundu,toplam,найдено,найден,всего,показано,знайдено,ditemukan',
);
/** A count beside one of these is of something else. */
export const OTHER_COUNT = phrases(
  'cart,basket,bag,wishlist,compare,selected,saved,sold,left,in stock,per,a page,top,best,first,last,new,more,max,maximum,up to,' +
    'warenkorb,merkliste,pro seite,weitere,panier,par page,carrito,cesta,por página,carrello,carrinho,winkelwagen,koszyk,koszyku,корзина,корзине,' +
    'カート,购物车,每页,每頁,장바구니',
);

export const NO_RESULTS = new RegExp(
  `(?<![\\d.,] ?|[a-z])(?:0|no|no more|no further|no matching|not find any|keine|keine weiteren|aucun|aucune|sin|no hay|no hay más|` +
    `no se encontraron|nessun|nenhum|sem|geen|inga|ingen|brak|нет) (?:${RESULTS}|${THINGS}|posts|data|produit|prodotto|produto)(?![a-z])|` +
    phrases(
      'nothing found, nothing was found, nothing matched, nothing more, nothing to show, nothing to display, did not match any, end of results, ' +
        'end of the results, end of list, end of the list, reached the end, no more pages, nichts gefunden, ничего не найдено, nie znaleziono, ' +
        'sonuç bulunamadı, 該当する商品がありません, 結果はありません, 見つかりませんでした, 没有更多, 沒有更多, 没有找到, 暂无数据, 결과가 없습니다',
    ).source,
  'i',
);
export const FAILURE = phrases(
  'went wrong, error, try again later, unavailable, maintenance, could not be loaded, could not load, failed, unable to load, timed out, ' +
    'too many requests, rate limit, expired, sign in to, log in to, please sign in, please log in, fehler, schiefgelaufen, wartung, erreur, ' +
    'errore, erro, fout, błąd, hata, ошибка, エラー, 错误, 錯誤, 오류',
);
