// The parts of a page and of a record, as their markup and their text show them. The record model weighs these.
// Written by a model.

export const PAGE_PARTS = {
  menu: {
    classes: `nav navbar navigation menu menus submenu megamenu mega dropdown breadcrumb breadcrumbs toolbar topbar
      menubar menuitem subnav navi`,
  },
  sidebar: { classes: 'sidebar side aside widget rail complementary' },
  footer: {
    classes: 'footer foot copyright contentinfo',
    words: 'copyright privacy terms login rights reserved policy cookies subscribe newsletter contact',
  },
  header: { classes: 'header masthead banner head' },
  filter: { classes: 'filter filters facet facets refine refinement refinements sort swatch swatches option options' },
  pager: {
    classes: 'pagination pager paging pagenav paginator',
    words: 'next previous prev page pages showing displaying results found matches sort',
  },
  /** A list that is an extra to the page's own. */
  suggestion: {
    classes: `related recommended recommendations similar popular trending recent latest promo upsell sponsored ad
      ads advert`,
    words: `related similar recommended popular also recently viewed trending featured sponsored faq faqs frequently
      ähnliche similaires relacionados`,
    phrases: `you_may_also you_might_also you_may_like you_might_like also_bought also_viewed also_like related
      similar recommend suggest bestseller best_seller best-selling top_seller popular trending most_read most_viewed
      recently_viewed top_picks our_picks staff_picks more_from more_like see_also read_next be_interested instead
      favourites favorites testimonial customers_say clients_say sponsored playlist up_next frequently_asked ähnlich
      auch_gefallen auch_interessieren kauften_auch empfehl beliebt meistgelesen topseller zuletzt_angesehen aimerez
      aussi_aimer similaire recommand meilleures_ventes lire_aussi populaire también_te te_puede relacionad recomend
      más_vendid más_leíd potrebbe correlat consigliat più_vendut também_pode mais_vendid ook_leuk gerelateerd
      aanbevolen bestverkocht polecane podobn liknande populär похожие рекоменд популярн хиты_продаж benzer önerilen
      おすすめ 関連 人気 推荐 相关 热门 猜你 추천 인기`,
  },
  praise: {
    phrases: `testimonial customers_say clients_say customers_are_saying kundenstimmen kunden_sagen témoignages
      clientes_dicen dicen_nuestros_clientes dicono_di_noi klanten_zeggen お客様の声`,
  },
  /** Beside these, any of `noneOf` before a word for results or for listed things says the same. */
  emptySearch: {
    phrases: `no_results no_products_found no_matches no_matching nothing_found nothing_matched nothing_matches
      nothing_was_found nothing_to_show nothing_to_display not_match_any didn't_match_any doesn't_match_any not_find_any
      didn't_find_any couldn't_find_any can't_find_any not_return_any returned_no found_no found_nothing zero_results
      keine_ergebnisse keine_treffer nichts_gefunden aucun_résultat aucun_produit aucun_article sin_resultados
      no_se_encontró no_se_encontraron no_se_han_encontrado ningún_resultado nessun_risultato nenhum_resultado
      geen_resultaten brak_wyników nie_znaleziono inga_träffar ничего_не_найдено не_найдено sonuç_bulunamadı
      見つかりません 該当する商品がありません 該当する商品はありません 結果はありません 没有找到 未找到 暂无数据 暂无结果 暂无商品 결과가_없`,
  },
  slider: { classes: 'carousel slider swiper slick slide slides slideshow' },
  popup: {
    classes: 'modal popup dialog cookie cookies consent drawer overlay minicart tooltip offcanvas flyout onetrust',
  },
  main: { classes: 'main content primary maincontent' },
  list: {
    classes: 'list results grid listing listings products items posts comments topics collection feed replies answers',
  },
  card: { classes: 'item card tile entry hit teaser listitem' },
  searchResult: {
    classes: 'result results searchresult searchresults',
    phrases: `result results search_results match matches hits records entries ergebnis ergebnisse ergebnissen
      suchergebnisse treffer treffern einträge résultat résultats resultado resultados resultats risultato risultati
      resultaat resultaten resultat resultater träffar treff tulosta wynik wyniki wyników výsledky výsledků výsledkov
      találat rezultate rezultata sonuç результат результата результатов результатів αποτελέσματα hasil kết_quả نتيجة
      نتائج نتیجه תוצאות परिणाम ผลลัพธ์`,
  },
  prose: { classes: 'prose markdown rte wysiwyg richtext faq accordion toc editor blockquote quote signature' },
  hidden: { classes: 'hidden hide' },
  collapsed: { classes: 'collapse' },
  offscreen: { classes: 'sr offscreen screenreader visuallyhidden reader tooltip' },
  mobile: { classes: 'mobile mob' },
  struck: { classes: 'strike strikethrough through crossed struck linethrough strikeout' },
  profile: { classes: 'profile' },
  /** The part of a post that is about its writer, or about its history. */
  postHistory: {
    classes: 'signature sig joindate postprofile userinfo edited lastedit modified extras usertitle reputation',
  },
  signature: { classes: 'signature signatures sig signatur postsignature' },
  quote: { classes: 'quote blockquote bbcodequote quotecontent' },
  /** Several short values in a row. */
  chips: {
    classes: `categories genre genres badges swatch swatches colors colours sizes keywords topics chip chips pill pills skills
      amenities authors labels`,
  },
  /** Short things that stand where a title might. */
  minor: {
    classes: `brand vendor categories eyebrow kicker rating ratings review reviews swatch location company
      manufacturer job meta seller overline`,
  },
  label: { classes: 'label key term' },
  highlight: {
    classes: 'highlight highlighted hl hilite hilight match searchmatch searchword searchterm keyword qt hit',
  },
  button: {
    classes: 'btn button cta addtocart wishlist quickview share',
    phrases: `add_to buy shop_now order_now view read_more more details learn_more quick compare wishlist reply quote
      report share like save apply select choose options download cached similar top permalink warenkorb kaufen mehr
      weiterlesen panier acheter voir carrito comprar carrello winkelwagen koszyka корзину купить カート 购物车
      장바구니 merken vergleichen antworten zitieren teilen bewerben ajouter lire_la_suite en_savoir_plus répondre
      postuler añadir leer_más ver_más responder aggiungi acquista leggi scopri adicionar saiba_mais lees_meer bekijk
      bestellen zobacz więcej köp läs_mer køb læs_mere kjøp les_mer koupit košíku kosárba sepete подробнее купити
      詳細 购买 查看 구매`,
  },
  /** The first words of classes that only style or script an element. */
  utility: {
    classes: `flex grid col cols row text font bg border rounded shadow gap space items justify align self leading
      tracking line truncate whitespace break overflow block inline relative absolute float pull clear clearfix
      hidden visible sr visually opacity transition duration cursor hover focus min max top left right bottom center
      mt mb ml mr mx my pt pb pl pr px py ms me fs fw lh tw sm md lg xl xs css sc jsx ng svelte is has no not bold
      italic underline uppercase lowercase capitalize nowrap muted small large big medium smallfont normal tiny
      active first last odd even alt red green blue grey gray black white dark light primary secondary group order
      object aspect fa icon notranslate full list table color ease hide show tooltipped truncated ellipsis
      textoverflow typo uk pure zero material dn dib unstyled far fas fab pos position with start end`,
  },
  /** Class words that name no field. */
  filler: {
    classes: `product products item items card result results search searchresult post entry listing list tile grid
      article teaser hit prod wrapper wrap container inner outer box block holder element component module field
      value text txt link js ui woocommerce loop wp elementor visuallyhidden opposite mui root typography styles
      style styled base default cell column col row span div the main views`,
  },
  /** A part of a record that holds several fields. */
  section: {
    classes: `info information details detail content contents meta header footer head foot body top bottom left
      right data caption`,
  },
  /** The line above a group of records. */
  groupHeading: { classes: 'group heading header section category divider subhead title year letter date day month' },
  calendar: {
    words: `jan feb mar apr jun jul aug sep sept oct nov dec january february march april june july august september
      october november december ago yesterday`,
  },
  /** What readers have written about the page's subject. */
  readerPost: {
    classes: `comment comments commentlist commentbody review reviews kommentar kommentare commentaire commentaires
      comentario comentarios commento commenti reactie reacties bewertung bewertungen rezension avis recensione
      recensioni opinie komentarz komentarze respond disqus replies`,
    phrases: `comment review replies leave_a_reply responses kommentar bewertungen rezension antworten avis comentario comentário
      opiniones reseñas recension avaliações reacties beoordelingen komentarz opinie omdömen yorum комментар отзыв
      コメント レビュー 评论 评价 댓글 리뷰`,
  },
  /** What a template calls a page about one thing, and a page of many. */
  onePage: { classes: 'single singular postid detail details pdp article story recipe artikel' },
  manyPage: {
    classes: `archive category collection collections search results plp catalog listing tag tags index home forum forums
      topic thread threads viewtopic showthread list suche kategorie`,
  },
  gallery: { classes: 'gallery zoom thumbnails lightbox caption figure' },
  ordering: {
    classes: 'sort sorting sortby orderby sorter',
    phrases: 'sort_by sortieren trier_par ordenar_por ordina_per sorteer_op sortuj',
  },
  excerpt: { classes: 'excerpt teaser summary snippet readmore more' },
  webAddress: { words: 'http https www html htm' },
};
