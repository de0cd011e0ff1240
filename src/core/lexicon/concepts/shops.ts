// What shops list: amounts of money, goods and their measures.
// Written by a model.

export const SHOP_FIELDS = {
  price: {
    looks: 'money',
    classes: 'price prices pricing money cost preis prix precio prezzo prijs pris cena',
    names: `kosten tarif coût coste costo preço valor hinta ár fiyat preț цена стоимость ціна 価格 値段 料金 价格
      售价 가격 priced asking_price kaufpreis verkaufspreis prix_de_vente pvp vraagprijs koopprijs koszt kostnad
      ücret вартість 販売価格 価額 價格 价钱 总价 판매가 harga giá سعر السعر τιμή`,
  },
  amount: {
    near: 'price',
    looks: 'money number',
    classes: 'amount',
    names: `sum betrag montant importe importo bedrag сумма 金額 金额 value worth volume_of wert valeur monto valore
      montante waarde kwota wartość belopp beløb summa částka összeg sumă tutar сума 금액 nilai مبلغ`,
  },
  /** Beside a price, it makes the one before a discount. */
  old: {
    classes: 'old was compare original before previous rrp msrp retail uvp',
    names: `regular former strikethrough struck crossed normal undiscounted alt alter regulär regulärer statt ancien
      barré initial anterior antiguo originale vecchio oude ordinarie stara старая 通常 orig formerly ehemaliger
      bisheriger vorher ursprünglicher avant antes precedente antigo poprzednia tidigare ord førpris původní eredeti
      eski прежняя стара`,
    phrases: `was list retail rrp msrp mrp srp suggested orig original originally compare compared previous
      previously before normally usually value worth old market uvp statt vorher alter avant au_lieu_de antes prima
      listino adviesprijs 定価 原价 정가 bisher ehemaliger ursprünglich streichpreis stattpreis neupreis ancien barré
      conseillé anterior pvpr precedente consigliato oude_prijs van_prijs poprzednia katalogowa tidigare førpris vejl
      ovh původní eredeti старая ррц 参考価格 希望小売価格 市场价 소비자가`,
  },
  regular: {
    near: 'old',
    classes: 'regular standard base',
    names: 'reg normaler habituel habitual regolare normale regularna ordinær běžná обычная',
    phrases: `reg regular regularly normaler habituel habitual 通常価格 regulär regulärer regolare regularna
      ordinarie běžná обычная 정상가`,
  },
  regularPrice: {
    near: 'price old',
    looks: 'money',
    classes: 'oldprice listprice wasprice',
    names: `fullprice priceregular pricewas beforediscount msrp rrp uvp streichpreis listenpreis adviesprijs 定価 原价
      정가 list_price was_price old_price original_price regular_price compare_at compare_at_price retail_price
      previous_price price_before mrp srp pvc pvpr stattpreis originalpreis normalpreis neupreis prix_barré
      prix_conseillé prix_public prix_initial precio_anterior precio_original precio_de_lista
      prezzo_di_listino listino preço_original van_prijs cena_regularna cena_katalogowa ordinarie_pris
      vejl_pris normalpris ovh původní_cena eredeti_ár preț_vechi liste_fiyatı старая_цена ррц 通常価格 参考価格
      希望小売価格 市场价 划线价 정상가 소비자가 harga_asli giá_gốc usual_price compared_to_price comparable_value former_price
      struck_out_price crossed_out_price price_before_sale`,
  },
  /** Beside a price, it makes the one to pay now. */
  sale: {
    classes: 'sale special now current final new our offer discounted reduced promo',
    names: `selling asking aktuell aktueller actuel actual attuale atual huidige deal today clearance jetzt aktion
      reduziert soldé promotionnel rebajado ahora scontato promocional promocyjna kampanj akční akciós indirimli
      акционная`,
    phrases: `now sale clearance our your special only current today jetzt nur maintenant ahora 特価 现价
      angebotspreis aktionspreis sonderpreis soldé rebajado scontato agora promocional actieprijs teraz promocyjna
      nyt akční сейчас 促销价 할인가`,
  },
  salePrice: {
    kindOf: 'price',
    classes: 'saleprice ourprice',
    names: `sale_price special_price offer_price deal_price angebotspreis aktionspreis sonderpreis actieprijs
      reapris tilbudspris 特価 セール価格 现价 促销价 할인가 price_to_pay`,
  },
  discount: {
    near: 'price',
    looks: 'percent money',
    classes: 'save saving savings saved yousave coupon',
    names: `discount off rabatt remise réduction descuento sconto desconto korting скидка 割引 折扣 reduction
      markdown rebate percent_off you_save ersparnis nachlass gespart économie rabais ahorro rebaja risparmio
      economia besparing rabat zniżka oszczędzasz alennus sleva kedvezmény reducere indirim экономия знижка 値引き
      优惠 할인 할인율 diskon giảm_giá خصم έκπτωση`,
    units: 'off rabatt',
  },
  unitPrice: {
    near: 'price',
    looks: 'money',
    classes: 'unit ppu',
    names: `unit_price price_per_unit price_per per_unit price_per_kg price_per_sqm price_per_sqft base_unit_price
      grundpreis stückpreis quadratmeterpreis prix_unitaire prix_au_kilo prix_au_m2 precio_unitario precio_por
      prezzo_unitario prezzo_al preço_unitário eenheidsprijs prijs_per cena_jednostkowa cena_za jämförpris enhetspris
      kilopris yksikköhinta egységár birim_fiyat цена_за 単価 单价 단가 price_per_square_metre
      price_per_square_meter price_per_square_foot`,
    units: '€/kg €/l €/m2 €/100 kr/kg zł/kg zł/m2 /kg /l /lb /oz /m2 /sqft /100g /100ml',
  },
  shipping: {
    near: 'price',
    looks: 'money text',
    classes: 'shipping delivery postage',
    names: `versand lieferung livraison envío spedizione frete verzending доставка 送料 freight carriage dispatch
      versandkosten lieferzeit frais_de_port expédition entrega consegna portes envio verzendkosten bezorging dostawa
      wysyłka frakt fragt leverans toimitus doprava szállítás livrare kargo 配送 运费 배송 배송비 ongkir vận_chuyển
      شحن delivery_time shipping_time lead_time`,
  },
  installment: {
    near: 'price',
    looks: 'money',
    classes: 'installment installments monthly finance financing',
    names: `instalment per_month monthly_payment monthly_rate payment lease leasing emi pcp monatsrate monatlich mtl
      finanzierung mensualité par_mois cuota mensual al_mes financiado rata al_mese parcela parcelado mensal
      maandbedrag per_maand raty miesięcznie månadskostnad splátka havi taksit рассрочка кредит в_месяц 月々 月額
      分期 月供 할부 cicilan trả_góp`,
    units: '/mo /month pm p/m mtl /monat /mois /mes /mese /mês /mnd /mån /мес',
  },
  memberPrice: {
    near: 'price',
    looks: 'money',
    classes: 'member members',
    names: `member_price members_price club_price loyalty clubcard prime vip mitgliederpreis mitglieder adhérent
      fidélité socio socios soci clube ledenprijs klubowa medlemspris jäsenhinta по_карте 会員価格 会员价 회원가`,
  },
  tax: {
    near: 'price',
    looks: 'money percent',
    classes: 'tax',
    names: `vat gst excl_vat ex_vat duty mwst ust steuer netto tva taxe ht iva impuesto imposto btw podatek moms mva
      alv dph áfa kdv ндс налог пдв 税 税抜 부가세 pajak thuế ضريبة`,
  },
  subscription: {
    near: 'price',
    looks: 'money',
    classes: 'subscription subscribe subscriber autoship',
    names: `abo sparabo abonnement suscripción abbonamento assinatura subskrypcja prenumeration подписка 定期 订阅
      구독`,
  },
  currency: {
    looks: 'word',
    names: `currency currencies currencycode währung devise monnaie moneda divisa valuta moeda waluta měna валюта
      通貨 货币 통화 ccy para_birimi pénznem valuutta mata_uang عملة`,
    words: 'usd eur gbp chf kr zł rs aud cad руб',
  },
  stock: {
    near: 'status',
    looks: 'word boolean integer',
    classes: 'stock availability instock outofstock soldout inventory',
    names: `available verfügbar verfügbarkeit lieferbar vorrätig lager auflager enstock disponible disponibilité
      disponibilidad disponibile disponibilità disponível estoque voorraad opvoorraad beschikbaar ilager dostępny
      dostępność наличие вналичии 在庫 库存 재고 stock_status stock_level bestand lagerbestand existencias
      disponibilidade beschikbaarheid lagerstatus på_lager saatavuus skladem dostupnost készlet stoc stok наявність
      有货 tình_trạng متوفر διαθεσιμότητα`,
    phrases: `in_stock in-stock low_stock available_now auf_lager lieferbar vorrätig en_stock op_voorraad i_lager
      på_lager em_estoque en_existencia stokta w_magazynie в_наличии 在庫あり 有货 재고_있음 varastossa skladem
      raktáron în_stoc в_наявності 现货 còn_hàng`,
  },
  brand: {
    near: 'organization',
    looks: 'name',
    classes: `brand brands vendors vendor manufacturer maker designer marke hersteller marque fabricant marca
      fabricante merk ブランド 品牌 бренд`,
    names: `make producer produttore märke varumärke marka producent značka производитель メーカー 브랜드 label_name
      oem fabrikat constructeur fabrikant mærke merke merkki valmistaja tillverkare výrobce márka gyártó producător
      üretici марка виробник 厂商 厂家 제조사 merek thương_hiệu hãng ماركة μάρκα`,
  },
  sku: {
    kindOf: 'id',
    classes: 'sku',
    names: `asin mpn articleno articlenumber itemno itemnumber productnumber productcode itemcode partno partnumber
      artnr artikelnr artikelnummer артикул 品番 style_number stock_number catalog_number model_number bestellnummer
      bestellnr réf_produit codice_articolo código_do_produto varenummer tuotenumero kod_produktu cikkszám stok_kodu
      код_товара 商品番号 货号 상품코드`,
  },
  color: {
    looks: 'word',
    classes: 'color colour',
    names: `farbe couleur colore cor kleur färg kolor цвет 色 颜色 색상 shade finish lackierung coloris farve farge
      väri barva szín culoare renk колір カラー warna màu لون χρώμα`,
    words: `black white grey gray silver red blue green yellow brown beige pink orange purple navy schwarz weiß grau
      silber rot blau grün noir blanc gris rouge bleu vert negro blanco rojo azul verde nero bianco grigio rosso blu
      preto branco zwart wit czarny biały черный белый`,
  },
  coupon: {
    near: 'discount',
    looks: 'code word',
    names: `coupon voucher promo_code coupon_code discount_code gutschein code_promo cupón cupom kortingscode kupon
      промокод купон クーポン 优惠券 쿠폰`,
  },
  fee: {
    kindOf: 'price',
    names: `fee charge fare admission tuition entry_fee ticket_price gebühr eintritt fahrpreis frais entrada tarifa
      tasa cuota_de_inscripción ingresso taxa tariffa entree opłata avgift gebyr maksu vstupné poplatek díj тариф
      参加費 運賃 費用 费用 票价 요금 biaya phí رسوم`,
    words: 'free kostenlos frei gratuit gratis gratuito grátis bezpłatny бесплатно 無料 免费 무료',
  },
  bid: {
    kindOf: 'price',
    names: `bid current_bid starting_bid hammer_price estimate gebot enchère puja oferta_actual lance bod bud ставка
      現在価格 出价 입찰가`,
  },
  bids: { kindOf: 'count', names: 'bids bid_count bidders gebote enchères pujas', units: 'bids gebote enchères pujas' },
  sold: {
    kindOf: 'count',
    names: `sold sales units_sold orders verkauft vendus vendidos venduti verkocht sprzedano продано 销量 已售 판매량
      terjual đã_bán buyers purchases bought`,
    units: 'sold verkauft vendus vendidos terjual bought 人付款 人已买',
  },
  model: {
    near: 'name brand',
    looks: 'name code',
    names: 'model variant trim modell modèle modelo modello malli модель 型番 型式 車種 モデル 型号 车型 모델 موديل',
  },
  barcode: {
    kindOf: 'id',
    near: 'sku isbn',
    names: 'barcode ean gtin upc jan strichcode code_barres código_de_barras штрихкод 条码',
  },
  condition: {
    near: 'status',
    looks: 'word',
    names: `condition zustand état estado condición condizioni condição staat conditie stan skick kunto состояние
      成色 kondisi`,
    words: `new used refurbished pre_owned like_new open_box mint good very_good fair neu gebraucht neuwertig neuf
      occasion reconditionné nuevo usado seminuevo nuovo usato nieuw gebruikt nowy używany begagnad новый 新品 中古
      二手 중고`,
  },
  dimensions: {
    looks: 'dimensions number',
    names: `dimension measurements width height depth length diameter maße abmessungen breite höhe länge tiefe
      largeur hauteur longueur medidas ancho altura largo dimensioni altezza afmetingen wymiary wzrost mått габариты
      высота рост 寸法 身長 身高`,
    units: 'cm mm inch inches ft zoll см мм',
  },
  material: {
    looks: 'word',
    names: `material fabric composition stoff matière matériau materiale tessuto materiaal materiał malzeme материал
      состав 素材 材质 소재 bahan`,
    words: `cotton leather wool polyester silk linen steel wood plastic baumwolle leder holz coton cuir bois algodón
      cuero cotone pelle`,
  },
  features: {
    near: 'tags body',
    looks: 'list text',
    names: `feature specs specifications attributes highlights amenities facilities equipment options extras merkmale
      ausstattung eigenschaften caractéristiques équipements características caratteristiche dotazioni kenmerken
      cechy wyposażenie özellikler характеристики особенности 特徴 設備 仕様 特点 规格 특징 fasilitas`,
  },
  warranty: {
    looks: 'text',
    names: 'warranty guarantee garantie garantía garanzia garantia gwarancja garanti гарантия 保証 保修',
  },
  ticker: { kindOf: 'id', looks: 'abbreviation', names: 'ticker symbol isin wkn kürzel symbole símbolo тикер' },
  marketCap: {
    near: 'amount',
    looks: 'money number',
    names: 'market_cap capitalization marktkapitalisierung capitalisation капитализация 時価総額 市值 시가총액',
  },
  revenue: {
    near: 'amount',
    looks: 'money number',
    names: `revenue turnover gross earnings income box_office umsatz chiffre_d_affaires ingresos fatturato receita
      omzet przychody выручка 売上 收入 매출`,
  },
};
