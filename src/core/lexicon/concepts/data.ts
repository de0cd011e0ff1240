// What programs call the parts of their data, as the keys of JSON show it.
// Written by a model.

export const DATA_KEYS = {
  // Keys inside a record.
  wrapperKey: {
    classes: `node item items attributes fields data props properties product listing post article job event hit
      document main primary featured edges`,
  },
  slugKey: { classes: 'slug handle alias path canonical route' },
  iconKey: { classes: 'badge badges swatch swatches flag video hover secondary' },
  mediaKey: { classes: 'images pictures photos thumbnails poster media artwork' },
  formatKey: {
    classes: `value raw gross decimal formatted display rendered html plain cents cent minor min minimum low lowest
      from`,
  },
  momentKey: { classes: 'at on utc gmt' },
  idKey: { classes: 'uuid pk' },
  codeKey: { classes: 'code' },
  variantKey: { classes: 'variant variants option options color colors colour size sizes' },
  kindKey: { classes: 'typename status template class section' },
  metaKey: { classes: 'seo meta og alt tracking analytics aria social share api cart edit' },
  // Values that say whether a thing can be bought.
  inStockCode: {
    classes: `in_stock instock low_stock lowstock limited_availability limitedavailability online_only onlineonly
      in_store_only instoreonly`,
  },
  outOfStockCode: {
    classes: `out_of_stock outofstock out_stock oos sold_out soldout unavailable not_available notavailable not_in_stock
      notinstock no_stock nostock discontinued`,
  },
  // Keys that hold a list.
  recordsKey: {
    classes: `products product article post story job event results result hits listings posts articles stories jobs
      events episodes offers ads docs documents records entries rows topics threads news feed cards tiles
      catalog vehicles properties recipes courses books movies videos`,
  },
  repliesKey: { classes: 'comments comment replies answers responses reviews messages' },
  itemsKey: { classes: 'items item list edges nodes data elements element content collection grid' },
  searchKey: { classes: 'search query plp listing archive' },
  menuKey: {
    classes: `menu menus nav navigation navbar megamenu header footer links breadcrumb breadcrumbs crumbs tabs routes
      sitemap social sidebar`,
  },
  facetKey: {
    classes: `facet facets filter filters refinement refinements aggregations buckets sort sorting sorts options
      values`,
  },
  categoryKey: { classes: 'categories category tags brands collections taxonomy departments authors users stores' },
  localeKey: { classes: 'locales languages countries currencies regions translations i18n intl markets states' },
  relatedKey: { classes: 'recommendation upsells suggestions suggested cart next previous other more' },
  promotionKey: {
    classes: `banners banner promos promo promotions slides hero announcements faq faqs testimonials`,
  },
  partKey: {
    classes: `variants images media photos colors sizes swatches attributes specs skus prices badges sources`,
  },
  settingKey: {
    classes: `config settings experiments flags features pixels scripts styles assets cookies consent fields analytics
      tracking`,
  },
  layoutKey: { classes: 'children blocks components sections modules slots widgets layout' },
};
