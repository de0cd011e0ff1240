// What stands round the text and the values of a page about one thing. The part `item` of a model weighs these.
// Written by a model.

export const ITEM_PARTS = {
  sharing: {
    classes: 'share sharing social sharedaddy addtoany follow like likes print',
    phrases: `share tweet facebook twitter pinterest linkedin whatsapp instagram follow_us teilen partager compartir
      condividi compartilhar delen udostępnij поделиться シェア 分享`,
  },
  figureCaption: {
    classes: 'caption figcaption credit credits figure gallery photo image img video player embed',
    phrases: 'photo image credit getty shutterstock unsplash reuters foto bild quelle source copyright',
  },
  appeal: {
    classes: `newsletter subscribe subscription signup optin cta promo banner donate paywall advertisement advert ad
      ads sponsor disclaimer disclosure affiliate`,
    phrases: `newsletter subscribe sign_up log_in advertisement affiliate commission disclosure disclaimer cookies
      privacy_policy rights_reserved click_here contact_us get_started free_trial anzeige werbung abonnieren publicité
      abonnez publicidad suscríbete pubblicità iscriviti реклама 広告 广告`,
  },
  furtherReading: {
    classes: 'more next prev previous teaser card cards cross',
    phrases: `related read_more read_also also_read read_next see_also further_reading you_may_also you_might_also
      more_from recent_posts previous_post next_post tags tagged filed_under posted_in about_the_author mehr_zum_thema
      lesen_sie_auch weiterlesen lire_aussi lee_también leggi_anche leia_também lees_ook читайте_также 関連 相关`,
  },
  contents: {
    classes: 'toc tableofcontents breadcrumb breadcrumbs',
    phrases: 'table_of_contents in_this_article inhaltsverzeichnis sommaire',
  },
  byline: {
    classes: 'byline meta dateline bio author authors tags postmeta info',
    phrases: 'written_by posted_by author authors autor autorin text auteur autore автор 作者 著者 記者 记者 기자',
  },
  articleText: { classes: 'article articlebody entry post story body content text prose richtext rte blog' },
  description: {
    classes: 'description desc overview beschreibung descripcion descrizione opis',
    phrases: `description overview about_this product_details beschreibung produktbeschreibung descripción descrizione
      descrição beschrijving omschrijving opis beskrivning описание 商品説明 商品描述`,
  },
  specifications: {
    classes:
      'spec specs specification specifications attribute attributes properties characteristics facts details params',
  },
  purchase: {
    classes: 'cart addtocart basket buybox buy purchase atc quantity qty warenkorb',
    phrases: `add_to_cart add_to_bag add_to_basket add_to_trolley add_to_shopping buy_now buy_it_now order_now buy
      in_den_warenkorb in_den_einkaufswagen kaufen au_panier acheter al_carrito a_la_cesta comprar al_carrello acquista
      ao_carrinho in_winkelwagen in_winkelmand bestellen do_koszyka kup_teraz i_varukorg i_kundvagn köp i_kurv køb kjøp
      ostoskoriin do_košíku koupit kosárba în_coș în_coş cumpără sepete_ekle в_корзину купить у_кошик купити
      カートに入れる カートに追加 加入购物车 立即购买 장바구니 구매하기`,
  },
};
