// What shops list: amounts of money, goods and their measures.
// Written by a model.

export const SHOP_FIELDS = {
  price: {
    looks: 'money',
    classes: 'price prices pricing money cost preis prix precio prezzo prijs pris cena',
    names: `fee rent fare kosten miete tarif coût loyer coste costo preço valor huur hinta ár fiyat preț цена
      стоимость ціна 価格 値段 料金 价格 售价 가격`,
  },
  amount: {
    near: 'price',
    looks: 'money number',
    classes: 'amount',
    names: 'sum betrag montant importe importo bedrag сумма 金額 金额',
  },
  /** Beside a price, it makes the one before a discount. */
  old: {
    classes: 'old was compare original before previous rrp msrp retail uvp',
    names: `regular former strikethrough struck crossed normal undiscounted alt alter regulär regulärer statt ancien
      barré initial anterior antiguo originale vecchio oude ordinarie stara старая 通常`,
  },
  regular: { near: 'old', classes: 'regular standard base' },
  regularPrice: {
    near: 'price old',
    looks: 'money',
    classes: 'oldprice listprice wasprice',
    names: `fullprice priceregular pricewas beforediscount msrp rrp uvp streichpreis listenpreis adviesprijs 定価
      原价 정가`,
  },
  /** Beside a price, it makes the one to pay now. */
  sale: {
    classes: 'sale special now current final new our offer discounted reduced promo',
    names: 'selling asking aktuell aktueller actuel actual attuale atual huidige',
  },
  salePrice: { kindOf: 'price', classes: 'saleprice ourprice' },
  discount: {
    near: 'price',
    looks: 'percent money',
    classes: 'save saving savings saved yousave coupon',
    names: 'discount off rabatt remise réduction descuento sconto desconto korting скидка 割引 折扣',
  },
  unitPrice: { near: 'price', looks: 'money', classes: 'unit ppu' },
  shipping: {
    near: 'price',
    looks: 'money text',
    classes: 'shipping delivery postage',
    names: 'versand lieferung livraison envío spedizione frete verzending доставка 送料',
  },
  installment: { near: 'price', looks: 'money', classes: 'installment installments monthly finance financing' },
  memberPrice: { near: 'price', looks: 'money', classes: 'member members' },
  tax: { near: 'price', looks: 'money percent', classes: 'tax' },
  subscription: { near: 'price', looks: 'money', classes: 'subscription subscribe subscriber autoship' },
  currency: {
    looks: 'word',
    names: `currency currencies currencycode währung devise monnaie moneda divisa valuta moeda waluta měna валюта
      通貨 货币 통화`,
    words: 'usd eur gbp chf kr zł rs aud cad руб',
  },
  stock: {
    near: 'status',
    looks: 'word boolean integer',
    classes: 'stock availability instock outofstock soldout inventory',
    names: `available verfügbar verfügbarkeit lieferbar vorrätig lager auflager enstock disponible disponibilité
      disponibilidad disponibile disponibilità disponível estoque voorraad opvoorraad beschikbaar ilager dostępny
      dostępność наличие вналичии 在庫 库存 재고`,
  },
  brand: {
    near: 'organization',
    looks: 'name',
    classes: `brand brands vendors vendor manufacturer maker designer marke hersteller marque fabricant marca
      fabricante merk ブランド 品牌 бренд`,
    names: 'make producer produttore märke varumärke marka producent značka производитель メーカー 브랜드',
  },
  sku: {
    kindOf: 'id',
    classes: 'sku',
    names: `asin mpn articleno articlenumber itemno itemnumber productnumber productcode itemcode partno partnumber
      artnr artikelnr artikelnummer артикул 品番`,
  },
  color: {
    looks: 'word',
    classes: 'color colour',
    names: 'farbe couleur colore cor kleur färg kolor цвет 色 颜色 색상',
  },
};
