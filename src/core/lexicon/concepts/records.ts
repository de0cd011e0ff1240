// What a record itself may be. Alone, such a noun asks for the record's name.
// Written by a model.

export const RECORD_NOUNS = {
  record: {
    names: `product item article job offer listing ad entry record result event story news book movie film course
      property vacancy thread topic blog forum ticket meeting recipe paper produkt artikel angebot stelle stellen
      anzeige veranstaltung produit offre emploi annonce événement producto artículo oferta empleo anuncio evento
      prodotto articolo offerta lavoro produto artigo vaga vacature produktu товар товара вакансии 商品 製品 求人
      記事 产品 상품`,
  },
  product: {
    kindOf: 'record',
    classes: 'product products prod',
    words: 'cart basket buy bag stock sale shipping wishlist compare',
  },
  post: {
    kindOf: 'record',
    classes: 'post comment message reply answer question postbit postcontainer',
    words: 'reply quote posted joined posts wrote member likes replies edited',
  },
};
