// What pages say round their values: captions, buttons, notices of stock, and the parts of proper names.
// Written by a model.

export const WORDING = {
  /** Before an amount, these make it a saving, a charge or a condition. */
  extraAmount: {
    phrases: `save saving savings discount rebate coupon shipping delivery postage p&p s&h over orders spend earn
      deposit 30_days sparen ersparnis versand versandkosten grundpreis niedrigster 30_tage kaution nebenkosten
      économisez livraison ahorra ahorras envío risparmi spedizione bespaar najniższa 送料 运费 배송비 cashback
      voucher gutschein gespart pfand hausgeld heizkosten remise économie frais_de_port éco_participation
      dépôt_de_garantie descuento fianza sconto risparmio cauzione desconto economize frete condomínio iptu korting
      verzendkosten servicekosten oszczędzasz dostawa kaucja spara frakt fragt ušetříte doprava kargo экономия скидка
      доставка кешбэк 割引 管理費 敷金 礼金 立减 적립`,
  },
  /** What a forum calls a writer. */
  memberRank: {
    words: `member members moderator administrator admin senior junior newbie guest registered user staff banned
      contributor mitglied benutzer membre usuario`,
  },
  /** Said of other things than stock too. */
  available: {
    phrases: 'available verfügbar erhältlich disponible disponibile disponível leverbaar beschikbaar dostępny',
  },
  notYet: { phrases: 'when soon notify bald wenn bientôt' },
  nearly: { phrases: 'almost nearly fast_ausverkauft presque casi' },
  /** Before a date, these say that it is not the record's own. */
  otherDate: {
    phrases: `joined join_date registered since last_seen last_active last_visit last_online edited delivery arrives
      get_it ships registriert seit beigetreten bearbeitet geändert inscription inscrit enregistré registrado
      iscritto zuletzt_online letzter_besuch lieferung livraison entrega consegna modifié editado modificato
      lid_sinds dołączył регистрация доставка`,
  },
  laterDate: { phrases: 'updated modified last expires deadline closes closing ends until bis' },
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
  advert: {
    phrases: `ad ads advert advertisement sponsored sponsor promoted promo paid featured anzeige werbung gesponsert
      annonce sponsorisé publicité anuncio patrocinado publicidad sponsorizzato gesponsord advertentie реклама 広告
      スポンサー 广告 광고`,
  },
  notFound: { phrases: 'not_found 0_results' },
};
