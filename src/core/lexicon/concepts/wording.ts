// What pages say round their values: captions, buttons, notices of stock, and the parts of proper names.
// Written by a model.

export const WORDING = {
  /** These make an amount a saving, a charge or a condition: the phrases before it, and the words after it. */
  extraAmount: {
    words: `off saving savings discount rebate coupon back cashback cash_back gift_with gift_card_with order orders
      purchase or_more minimum shipping delivery postage p&p rabatt gespart versand de_réduction de_livraison
      de_descuento de_envío 引き 할인`,
    phrases: `save saving savings discount rebate coupon shipping delivery postage p&p s&h over orders spend earn
      deposit 30_days sparen ersparnis versand versandkosten grundpreis niedrigster 30_tage kaution nebenkosten
      économisez livraison ahorra ahorras envío risparmi spedizione bespaar najniższa 送料 运费 배송비 cashback
      voucher gutschein gespart pfand hausgeld heizkosten remise économie frais_de_port éco_participation
      dépôt_de_garantie descuento fianza sconto risparmio cauzione desconto economize frete condomínio iptu korting
      verzendkosten servicekosten oszczędzasz dostawa kaucja spara frakt fragt ušetříte doprava kargo экономия скидка
      доставка кешбэк 割引 管理費 敷金 礼金 立减 적립`,
  },
  /** Beside an amount, these say that only some buyers pay it. */
  forSome: {
    phrases: `member members with_code with_coupon with_voucher with_card with_subscription with_a_subscription
      with_autoship with_auto-ship with_trade-in with_app in_app clubcard club_price loyalty_price mitglieder
      mitgliederpreis clubpreis kundenkarte mit_code mit_gutschein mit_coupon mit_app im_abo adhérent adhérents membres
      avec_le_code avec_code avec_la_carte avec_carte socios con_código con_cupón con_tarjeta soci con_codice con_carta
      sócios com_cupom com_cartão no_pix leden ledenprijs met_code medlem medlemmar medlemmer medlemspris klubbpris
      med_kod jäsenhinta z_kodem z_kartą z_aplikacją klubowiczów s_kódem s_kódom s_kartou pro_členy pre_členov
      klubová_cena kuponnal üyelere по_карте с_картой по_промокоду з_карткою 会員 クーポン 会员 券后 회원가 쿠폰`,
  },
  /** Beside an amount, these make it a payment that recurs. */
  monthly: {
    phrases: `monthly pcm p/m p.m. mo mth finance mtl monatlich monatl monatsrate im_monat rate_ab mensuel
      mensualité mensualités mensual mensuales cuota cuotas mensile mensili mensal mensais parcelas maandelijks p/mnd
      mnd månad mån måned kk miesięcznie mies raty měsíčně splátky havonta aylık taksit в_месяц мес 月々 月額 月供 월`,
  },
  /** After an amount, these make it the one before a discount. */
  formerAmount: { words: 'value msrp rrp uvp retail list' },
  /** Before a unit, unless that is one of `piece`. */
  per: { phrases: 'per pro je par por le al a' },
  piece: { words: 'ea each stk stück stuk pc pcs piece pièce item' },
  /** Between a count and its amount. */
  forAmount: { phrases: 'for für pour por per voor för za a à' },
  /** Before a word for shipping, these say that it is no charge of its own. */
  included: { words: 'free inc inc. incl incl. including with inkl inkl. inklusive kostenloser gratis' },
  /** All that may stand before a plain amount. */
  beforeAmount: { words: 'from only ab nur price' },
  withoutTax: { phrases: 'ht netto zzgl._mwst zzgl_mwst bez_dph' },
  subscribing: {
    phrases:
      'subscribe subscribe_and_save subscribe_&_save subscribe_+_save subscription autoship auto-ship sparabo spar-abo',
  },
  /** Before a score. */
  rated: { phrases: 'rated rating rating_of rating_is score scored bewertung note valoración' },
  /** Between a count and a word for reviews. */
  reviewedBy: { words: 'total customer product verified kunden' },
  /** Before a word for a number, these make it the key of a thing. The phrases name one alone. */
  numbered: {
    words:
      'item part product article artikel model catalog catalogue cat stock style order bestell ref reference referenz art',
    phrases: 'id isbn ean upc ref réf reference référence cod cód código codigo codice',
  },
  /** In the name of a code, these say that it is the maker's and not the shop's. */
  makersCode: { words: 'mpn model isbn ean upc gtin manufact hersteller' },
  /** Words that keep their meaning at the end of a compound, such as `postauthor`. */
  compoundEnding: {
    words: 'title titel price preis date datum author brand rating company location venue address description summary',
  },
  /** Words that label a value without a colon. */
  bareLabel: { words: 'posts joined location messages sku author price date' },
  /** All that a button says, whatever its markup; and the first words of one that names its record. */
  sureButton: {
    phrases: `quick_view quickview quick_shop quickshop quick_add quickadd quick_look quicklook choose_options
      select_options compare read_more reply quote share`,
    words: 'add quick_view quick_add quick_shop choose_options in_den ajouter añadir aggiungi',
  },
  /** Constant words between a record's values, which say nothing of it. */
  connective: { phrases: 'in and of to for from posted posted_on wrote_on was now add qty quantity' },
  /** Before a writer's name. As a label, those of `words` give the key `author`. */
  writtenBy: {
    words: 'posted_by written_by started_by submitted_by',
    phrases: `post_by story_by words_by text_by review_by beitrag_von text_von geschrieben_von erstellt_von écrit_par
      escrito_por scritto_da pubblicato_da geschreven_door skriven_av skrevet_af skrevet_av napisane_przez`,
  },
  /** Before `by` or its like, these name an organization and no writer. */
  hosted: {
    words: `hosted organized organised presented promoted sold listed marketed offered managed veranstaltet präsentiert
      angeboten organisé présenté proposé vendu organizado presentado vendido venduto verkoop verkocht aangeboden`,
  },
  /** After the name of an event's organizer. */
  presents: { words: 'present presents präsentiert présente' },
  preOrder: {
    classes: 'pre_order preorder pre_orders preorders pre_sale presale',
    phrases: `pre-order preorder pre_order pre-orders pre-sale presale vorbestellen vorbestellung vorbestellbar
      précommande précommander pré-commande preventa preordine preordina pré-venda pré-encomenda voorbestellen
      förbeställ förhandsboka forudbestil forhåndsbestill ennakkotilaus przedsprzedaż předobjednávka előrendelhető
      ön_sipariş предзаказ передзамовлення 予約受付中 予約商品 预售 预订 예약판매`,
  },
  backOrder: {
    classes: 'back_order backorder back_ordered backordered onbackorder',
    phrases: `backorder back-order back_order backordered back-ordered nachbestellt im_rückstand lieferrückstand
      en_réapprovisionnement en_cours_de_réapprovisionnement bajo_pedido in_riassortimento sob_encomenda
      nabestelling restnoterad restordre na_zamówienie na_objednávku под_заказ 入荷待ち お取り寄せ 补货中`,
  },
  /** All that is left of a byline without its name. */
  besideName: { words: 'from the in on at by posted edited asked answered online offline' },
  /** How the name of a street or a hall ends where it is one word. */
  streetEnding: {
    words: `straße strasse str. weg platz allee gasse halle saal haus straat laan plein gatan vägen stigen vej veien gade
      katu`,
  },
  /** What a forum calls a writer. */
  memberRank: {
    words: `member members moderator administrator admin senior junior newbie guest registered user staff banned
      contributor mitglied benutzer membre usuario`,
  },
  /** What a forum tells of a writer. */
  writerFact: {
    phrases: `posts messages joined join_date member senior_member moderator registered reputation karma beiträge
      registriert mensajes messaggi berichten сообщений сообщения`,
  },
  // The small words of a line such as `by Ann at Acme in Leeds on 3 May`. Those of `mayBeBy` are other words too.
  mayBeBy: { phrases: 'di door av af' },
  at: { phrases: 'at bei chez @' },
  forWhom: { phrases: 'for für' },
  in: { phrases: 'in à en' },
  on: { phrases: 'on am um le el' },
  and: { phrases: 'and und et y e &' },
  /** The buttons of a post, and what starts the subject of an answer. */
  reply: { phrases: 'reply quote permalink zitieren zitat antworten répondre citer responder', words: 're aw sv odp' },
  /** The note of a change. The bare word is also a button, which says nothing of the date beside it. */
  edit: {
    words: 'edit',
    phrases:
      'edited last_edit last_edited bearbeitet geändert zuletzt_bearbeitet zuletzt_geändert modifié editado modificato',
  },
  /** Why a record is shown first. */
  pinned: {
    phrases: `pinned sticky announcement spotlight highlighted recommended trending top_pick top_choice top_ad top_job staff_pick
      our_pick our_choice editor's_pick editor’s_pick editor's_choice editor’s_choice angepinnt angeheftet empfohlen épinglé à_la_une
      destacado destaque fijado fixado in_evidenza uitgelicht wyróżnione закреплено 置顶 공지`,
  },
  /** After a writer's name. */
  saying: { phrases: 'says said wrote writes commented replied sagt schrieb dit a_écrit dice escribió schreef zegt' },
  /** How the text of a link starts that only invites a click. */
  invitation: { phrases: 'read click continue more view see shop learn buy visit go_to mehr voir ver' },
  /** What a badge may call its record, as in `Sponsored post`. */
  badged: { words: 'ad post listing product job topic thread' },
  /** All that a badge may say. */
  badgeText: {
    phrases:
      'new sale on_sale hot featured sponsored bestseller best_seller top_rated popular neu nouveau nuevo novo nieuw',
  },
  yes: { words: 'true yes y 1 ja oui sí sì si sim tak ano да はい 是 有 あり 예 ✓ ✔ ✔️ ✅' },
  no: { words: 'false no n 0 nein non não nee nej nie ne нет いいえ 否 無 なし 아니요 ✗ ✘ ✕ × ❌' },
  denial: {
    words:
      'not no non none nicht kein keine keinen keiner keinem keines pas sans sin senza não sem niet geen ej inte ikke nie brak нет не',
  },
  /** Said of other things than stock too. */
  available: {
    phrases: 'available verfügbar erhältlich disponible disponibile disponível leverbaar beschikbaar dostępny',
  },
  notYet: { phrases: 'when soon notify bald wenn bientôt' },
  nearly: { phrases: 'almost nearly fast_ausverkauft presque casi' },
  /** Before a date, these say that it is not the record's own. */
  otherDate: {
    phrases: `joined join_date registered since last_seen last_active last_visit last_online delivery arrives
      get_it ships registriert seit beigetreten anmeldungsdatum anmeldedatum registrierungsdatum
      inscription inscrit enregistré registrado
      iscritto zuletzt_online letzter_besuch lieferung livraison entrega consegna
      lid_sinds dołączył регистрация доставка`,
  },
  laterDate: { phrases: 'updated modified last expires deadline closes closing ends until bis' },
  loading: { phrases: 'loading please_wait wird_geladen lädt chargement cargando caricamento carregando загрузка' },
  /** How the words start with which a page asks for JavaScript. */
  needed: {
    words: `enable disabled require need turn_on without activ désactiv desactiv aktiv deaktiv habilit attiv abilit
      inschakel włącz включ`,
  },
  botWallTitle: {
    phrases: `just_a_moment attention_required access_denied access_to_this_page_has_been_denied pardon_our_interruption
      robot_check robot_or_human are_you_a_robot are_you_a_human security_check human_verification verifying forbidden
      403_forbidden request_rejected ddos-guard too_many_requests`,
  },
  botWall: {
    phrases: `verify_you_are_human verify_you_are_a_human verify_that_you_are_human verifying_you_are_human
      not_a_robot are_you_a_robot checking_your_browser unusual_traffic you_have_been_blocked press_&_hold
      press_and_hold complete_the_security_check solve_the_captcha complete_the_captcha enter_the_characters_you_see
      enable_javascript_and_cookies_to_continue automated_access request_unsuccessful
      you_don't_have_permission_to_access`,
  },
  /** A line between records that heads no group of them. */
  listControl: {
    phrases: 'advertisement sponsored ad sort_by showing results page next previous filter filters load_more show_more',
  },
  /** After a number, these too make it a count that heads no group. */
  counted: { words: 'matching found items documents answers replies comments' },
  advert: {
    words: 'paid',
    phrases: `ad ads advert advertisement sponsored sponsor promoted promo featured anzeige werbung gesponsert
      annonce sponsorisé sponsorisée publicité anuncio patrocinado publicidad sponsorizzato gesponsord advertentie sponsorowane promowane sponsrad реклама 広告
      スポンサー 广告 광고`,
  },
  notFound: { phrases: 'not_found' },
};
