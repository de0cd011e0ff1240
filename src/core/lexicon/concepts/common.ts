// What records of any kind hold.
// Written by a model.

export const COMMON_FIELDS = {
  /** Words that say nothing in a name. */
  particle: {
    names: `the a an of for is has was at on in to this that its der die das des von am le la les l d de du del della
      di da do el il van het value field main primary full short plain raw detail details page info iso utc str
      string customer hero apply canonical の`,
  },
  name: {
    looks: 'name',
    classes: 'name',
    names: 'label nom nombre nome naam namn navn nimi nazwa název név ad имя наименование 名 名前 名称 이름 명',
  },
  title: {
    near: 'name',
    looks: 'name text',
    classes: 'title heading headline subject titel titre titulo hed productname producttitle prodname',
    names: `linktext anchortext überschrift betreff bezeichnung schlagzeile intitulé libellé sujet título titular
      asunto titolo oggetto kop onderwerp tittel otsikko tytuł cím başlık название заголовок тема タイトル 題名 件名
      見出し 标题 제목`,
  },
  subtitle: { near: 'title body', looks: 'text', classes: 'subtitle' },
  body: {
    looks: 'prose',
    classes: `body content message text description desc summary excerpt snippet abstract teaser cooked postbody
      postcontent bbwrapper dek commtext`,
    names: `msg comment review blurb intro lead lede standfirst synopsis overview preview inhalt nachricht kommentar
      beschreibung zusammenfassung anriss texte contenu commentaire résumé extrait chapeau texto contenido mensaje
      comentario descripción resumen testo contenuto messaggio descrizione sommario riassunto conteúdo mensagem
      descrição resumo tekst inhoud bericht beschrijving omschrijving samenvatting beskrivning beskrivelse kuvaus
      opis treść popis leírás açıklama текст описание сообщение 本文 内容 説明 概要 摘要 描述 简介 내용 설명`,
  },
  url: {
    looks: 'url',
    names: `url uri link href permalink hyperlink webpage productpage detailpage detailspage webaddress readmore
      verweis lien enlace vínculo collegamento ligação koppeling länk lenke linkki odkaz ссылка リンク 链接 网址 링크`,
  },
  image: {
    looks: 'image',
    names: `image img src picture pic photo photograph thumbnail thumb cover bild foto abbildung vorschaubild
      vignette imagen immagine imagem afbeelding billede bilde kuva zdjęcie obraz obrázek kép resim изображение фото
      картинка 画像 写真 图片 이미지 사진`,
  },
  avatar: { kindOf: 'image', classes: 'avatar' },
  date: {
    looks: 'date',
    classes: 'date datetime timestamp datum',
    names: `day when wann zeitpunkt termin jour quand fecha día cuándo data dato päivämäärä dátum tarih дата 日付
      日時 日期 날짜`,
  },
  time: {
    near: 'date',
    looks: 'time',
    classes: 'time',
    names: 'hour zeit uhrzeit heure horaire hora ora orario tijd tid godzina czas время 時間 時刻 时间 시간',
  },
  posted: {
    kindOf: 'date',
    classes: 'published posted created pubdate postdate',
    names: `publish publication publishing pub creation written sent added listed released release issued filed
      posting veröffentlicht veröffentlichung erstellt publié publiée publicado publicación pubblicato pubblicazione
      publicação gepubliceerd geplaatst publicerad opublikowano опубликовано публикации 投稿 掲載 公開 发布`,
  },
  joined: { kindOf: 'date', classes: 'joined registered' },
  age: { near: 'posted', looks: 'number', classes: 'ago age' },
  author: {
    kindOf: 'person',
    near: 'organization',
    classes: `author authors reviewer commenter username user poster byline nickname nick creator bigusername autor
      auteur hnuser autorin verfasser autore autora författare yazar автор 作者 著者 投稿者 작성자`,
    names: `writer who sender by writtenby postedby createdby member displayname screenname handle reporter
      journalist contributor benutzer nutzer utilisateur pseudo usuario utente gebruiker forfatter kirjoittaja szerző
      пользователь 저자`,
  },
  by: { near: 'author organization', classes: 'by' },
  person: { looks: 'person' },
  role: {
    looks: 'name',
    classes: 'position role',
    names: `occupation profession designation opening beruf funktion poste fonction métier puesto cargo posizione
      ruolo functie tjänst stanowisko должность 職種 职位 직무`,
  },
  organization: {
    looks: 'name',
    classes: `company companies employer employers organization organisation organizer organiser org publisher seller
      agency agent broker merchant host hosted institution recruiter business firma unternehmen arbeitgeber
      veranstalter anbieter makler verlag verkäufer entreprise société societe employeur organisateur agence vendeur
      éditeur empresa compañía organizador organiza agencia inmobiliaria anunciante azienda organizzatore agenzia
      bedrijf werkgever organisatie makelaar imobiliária pracodawca organizator företag arbetsgivare компания
      работодатель организатор 会社 会社名 企業 企業名 主催 主催者 公司 主办方 회사`,
    names: 'hiring firm firmen empleador società virksomhed yritys společnost cég şirket 企业',
  },
  location: {
    looks: 'name',
    classes: `location locations loc place venue address addr city town locality region area district neighborhood
      neighbourhood where geo marker pin map ort standort arbeitsort einsatzort veranstaltungsort adresse stadt
      stadtteil lage wo lieu ville localisation quartier salle où ubicación ubicacion lugar ciudad dirección
      direccion localidad zona barrio dónde luogo sede città citta indirizzo località dove locatie plaats adres
      standplaats local localização cidade endereço lokalizacja miejsce miasto plats место адрес город 勤務地 場所
      会場 所在地 住所 地点 地址 장소`,
    names: 'workplace emplacement localización stad sted sijainti místo hely konum 위치',
  },
  count: {
    looks: 'integer',
    classes: 'count total num reviews ratings votes bewertungen avis opiniones reseñas recensioni',
    names: 'number no nr n anzahl nummer numéro número numero aantal antal liczba количество 数 件数',
  },
  rating: {
    looks: 'rating',
    classes: `rating ratings rated star stars score bewertung sterne note étoiles valoración valutazione 評価 评分
      рейтинг`,
    names: `average avg étoile puntuación calificación estrella voto stelle avaliação beoordeling sterren betyg ocena
      hodnocení оценка 평점`,
  },
  tags: {
    near: 'category',
    looks: 'list',
    classes: 'tag tags keywords',
    names: `keyword labels skill topics chips schlagwort schlagwörter stichworte motsclés étiquettes etiqueta
      etichette теги タグ 标签 태그`,
  },
  category: {
    near: 'type',
    looks: 'word',
    classes: 'category',
    names: `categories genre department kategorie rubrik bereich abteilung catégorie rubrique categoría categoria
      categorie kategori kategoria категория カテゴリ カテゴリー 分类 类别 카테고리`,
  },
  badge: { near: 'status tags', looks: 'word', classes: 'badge flag ribbon', names: 'sticker' },
  email: { looks: 'email', classes: 'email', names: 'mail emailaddress courriel correo メール 邮箱' },
  phone: {
    looks: 'phone',
    classes: 'phone',
    names: 'phonenumber telephone tel mobile telefon téléphone teléfono telefono telefone telefoon телефон 電話 电话',
  },
  source: { near: 'organization', looks: 'name', classes: 'source', names: 'outlet quelle fuente fonte bron источник' },
  soldout: {
    names: 'soldout outofstock unavailable ausverkauft épuisé agotado esaurito esgotado uitverkocht 売り切れ 售罄 품절',
  },
  start: { names: 'start starting begin beginning beginn anfang début inicio inizio начало 開始 开始' },
  end: { names: 'end ending until finish ende bis fin fine fim einde slut koniec конец 終了 结束' },
  group: { names: 'group section gruppe abschnitt groupe grupo sección gruppo sezione groep группа раздел' },
  parent: { names: 'parent replyto inreplyto' },
  note: { names: 'note nota' },
  score: { names: 'score point vote upvote karma punkte' },
  reviews: {
    names: `reviews reviewcount ratings bewertungen rezensionen avis opiniones reseñas recensioni avaliações
      beoordelingen recensioner opinie отзывы レビュー 리뷰`,
  },
  seller: {
    names: `seller vendor merchant shop store retailer supplier anbieter verkäufer händler vendeur vendedor venditore
      verkoper sprzedawca продавец 販売元 卖家`,
  },
  id: { names: 'id identifier key uid guid ref reference kennung identifiant référence identificador referencia' },
  min: { names: 'min minimum lowest low from ab' },
  max: { names: 'max maximum highest high best' },
  type: { names: 'type kind art typ tipo soort rodzaj тип 種類 类型' },
  employment: {
    names: `employment employmenttype contract contracttype jobtype worktype commitment fulltime parttime freelance
      internship permanent temporary anstellung anstellungsart beschäftigung beschäftigungsart vertrag vertragsart
      arbeitszeit vollzeit teilzeit praktikum festanstellung werkstudent contrat typedecontrat cdi cdd alternance
      tempsplein tempspartiel contrato tipodecontrato jornada tiempocompleto indefinido contratto dienstverband
      雇用形態`,
  },
  remote: { names: 'remote homeoffice télétravail remoto teletrabajo' },
  weight: {
    names: 'weight mass gewicht poids peso vikt vægt vekt paino waga hmotnost вес 重量 重さ 무게',
    units: 'g kg mg gr oz lb lbs gram grams gramm г кг',
  },
  volume: { names: 'volume capacity volumen füllmenge contenance объём 容量', units: 'ml cl l litre liter gal' },
  area: {
    names: `area surface livingspace floorspace fläche wohnfläche superficie oppervlakte powierzchnia площадь 面積
      面积`,
    units: 'm2 qm sqm sqft sq ft2 м2',
  },
  size: { names: 'size größe groesse taille talla tamaño taglia tamanho maat storlek rozmiar размер サイズ 尺寸' },
  rooms: { names: 'room zimmer pièce habitación habitaciones locali quartos kamer pokoje комнаты' },
  bedrooms: { names: 'bedroom bed bd schlafzimmer chambre dormitorio' },
  bathrooms: { names: 'bathroom bath badezimmer baño' },
  duration: {
    names: 'duration length runtime dauer durée duración durata duração duur',
    units: 'min mins minutes minuten h hr hrs hours std',
  },
  year: { names: 'year jahr baujahr année año anno ano jaar år rok год 年' },
  country: { names: 'country countries land pays país paese kraj страна 国 国家' },
  origin: { names: 'origin herkunft origine origen origem herkomst 産地' },
  quantity: { names: 'quantity qty menge quantité cantidad quantità quantidade 数量' },
  comments: {
    names: `comments commentcount replies reply answers responses kommentare antworten commentaires réponses
      comentarios respuestas commenti risposte reacties комментарии`,
  },
  views: { names: 'view hits aufrufe vues vistas visitas visualizzazioni просмотры' },
  status: { names: 'status état estado stato статус' },
  deadline: {
    names: `deadline due closing expiry expires expiration applyby validthrough frist bewerbungsfrist échéance plazo
      scadenza`,
  },
  updated: { names: 'updated update modified edited aktualisiert geändert modifié actualizado aggiornato' },
};
