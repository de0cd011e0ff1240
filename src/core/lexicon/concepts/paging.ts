// What pagers say, and what a page says of its list's length.
// Written by a model.

export const PAGING = {
  nextPage: {
    classes: 'next forward suivant weiter older',
    phrases: `next older forward weiter nächste nächster nächsten weitere vor vorwärts ältere suivant suivante
      suivants suivantes suiv siguiente siguientes següent próxima próximo próximos proxima seguinte seguintes
      successiva successivo successivi succ avanti prossima volgende nästa næste neste seuraava järgmine kitas nākamā
      następna następny następne dalej další ďalšia ďalej sljedeća sledeća naslednja következő tovább următoarea
      urmatoarea înainte sonraki ileri следующая следующий следующие след далее дальше вперед вперёд наступна далі
      следваща напред επόμενη επόμενο berikutnya selanjutnya seterusnya tiếp tiếp_theo sau ถัดไป หน้าถัดไป अगला
      পরবর্তী التالي التالية بعدی بعد הבא 次へ 次 次のページ 次のページへ 次ページ 次へ進む 下一页 下一頁 下页 下頁
      后页 后一页 다음`,
  },
  olderPosts: {
    phrases: `previous_entries previous_posts earlier_posts entradas_antiguas entradas_anteriores
      articles_plus_anciens post_più_vecchi articoli_meno_recenti postagens_mais_antigas oudere_berichten
      starsze_posty starsze_wpisy предыдущие_записи 過去の投稿`,
  },
  loadMore: {
    phrases: `load_more show_more view_more see_more more_results more_products more_posts more_stories more_articles
      more_jobs mehr_laden mehr_anzeigen weitere_laden voir_plus afficher_plus charger_plus cargar_más ver_más
      mostrar_más carica_altri mostra_altri carregar_mais meer_laden toon_meer pokaż_więcej показать_ещё показать_еще
      もっと見る 加载更多 더보기`,
  },
  pageNumber: {
    phrases: `page seite página pagina pàgina pág. pag. side sida strona strana stránka sivu oldal sayfa halaman
      страница стр. сторінка σελίδα صفحة صفحه الصفحة עמוד 페이지 ページ trang หน้า पृष्ठ`,
  },
  /** Before a page's name, or a count of results to show. */
  goTo: { phrases: 'go_to see view show display zur zeige afficher mostrar' },
  /** `Nächster Artikel` leads to one thing, where `Nächste Artikel` leads to a list. */
  nextThing: { phrases: 'nächster_artikel' },
  /** In an address, a step of a purchase, which also ends in a Next. */
  checkout: {
    words: `cart basket checkout payment warenkorb kasse bestellvorgang zahlung panier commande paiement carrito cesta
      pago carrello cassa pagamento carrinho winkelwagen winkelmand afrekenen koszyk platnosc varukorg kassa kurv
      handlekurv ostoskori kosik pokladna kosar penztar sepet odeme korzina`,
  },
  /** What a pager leads to, besides a page or results. */
  pagedThings: {
    phrases: 'pages posts articles stories news items products beiträge artikel الصفحة',
  },
  rangeTo: {
    phrases: '- – — − ~ 〜 to through thru bis à a al au até tot t/m till til do až до по έως sampai đến إلى ถึง',
  },
  outOf: {
    phrases: `/ of out_of from von aus sur de des di su dei van av af z ze od din из з із от από dari trong trên của
      من از מתוך จาก`,
  },
  /** May stand before a total. */
  inAll: {
    phrases: `about approximately approx. around the a_total_of total insgesamt etwa ungefähr ca. environ un_total_de
      aproximadamente cerca_de circa un_totale_di ongeveer de totalt około примерно около`,
  },
  /** Before a number that is only a lower bound. */
  moreThan: {
    phrases: 'over more_than at_least über mehr_als plus_de más_de mais_de oltre più_di meer_dan ponad более',
  },
  /** A page counts its reviews, replies and posts for many reasons, so those are not here. */
  listedThings: {
    phrases: `items products articles listings offers ads jobs vacancies positions openings properties homes cars
      vehicles events documents books titles courses recipes hotels companies produkte artikel angebote anzeigen
      stellen stellenangebote immobilien wohnungen fahrzeuge veranstaltungen produit produits annonces offres biens productos
      artículos anuncios ofertas empleos prodotto prodotti articoli annunci offerte produto produtos itens anúncios vagas imóveis
      producten artikelen vacatures woningen produkter varer tuotetta produkty produktów ofert ogłoszeń produktů
      položek termék produse ürün ilan товар товара товаров товарів объявлений объявления вакансий вакансии προϊόντα
      produk sản_phẩm منتج منتجات מוצרים รายการ`,
  },
  /** Between a count and what it counts. */
  listedAs: { words: 'total matching open available' },
  /** Before the count of a list that has no other page. */
  showingAll: { phrases: 'showing_all displaying_all' },
  found: {
    phrases: `found returned matched matching available total in_total showing displaying viewing viewed there_are
      gefunden insgesamt angezeigt trouvé trouvés trouvées il_y_a affichage encontrados encontradas encontraron
      mostrando hay trovati trovate gevonden hittades visar viser znaleziono nalezeno celkem bulundu toplam найдено
      найден всего показано знайдено ditemukan`,
  },
  /** A count beside one of these is of something else. */
  otherCount: {
    phrases: `cart basket bag wishlist compare selected saved sold left in_stock per a_page top best first last new
      more max maximum up_to warenkorb merkliste pro_seite weitere panier par_page carrito cesta por_página carrello
      carrinho winkelwagen koszyk koszyku корзина корзине カート 购物车 每页 每頁 장바구니`,
  },
  noneOf: {
    phrases: `0 no no_more no_further no_search keine keine_weiteren aucun aucune sin no_hay no_hay_más
      nessun nenhum sem geen inga ingen brak нет`,
  },
  failure: {
    phrases: `went_wrong error try_again_later unavailable maintenance could_not_be_loaded could_not_load failed
      unable_to_load timed_out too_many_requests rate_limit expired sign_in_to log_in_to please_sign_in please_log_in
      fehler schiefgelaufen wartung erreur errore erro fout błąd hata ошибка エラー 错误 錯誤 오류`,
  },
  endOfList: {
    phrases: `nothing_more end_of_results end_of_the_results end_of_list end_of_the_list reached_the_end no_more_pages
      没有更多 沒有更多`,
  },
};
