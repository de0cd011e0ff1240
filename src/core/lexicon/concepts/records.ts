// What a record itself may be. Alone, such a noun asks for the record's name.
// Written by a model.

export const RECORD_NOUNS = {
  record: {
    names: `entry record result item thing row hit eintrag ergebnis treffer élément résultat elemento resultado
      risultato pozycja запись 項目 项目 항목 resource`,
  },
  product: {
    kindOf: 'record',
    classes: 'product products prod',
    names: `article goods deal merchandise produkt artikel ware produit producto artículo prodotto articolo produto
      artigo produktu towar vara vare tuote zboží termék produs ürün товар товара 商品 製品 产品 상품 제품 produk barang
      sản_phẩm منتج προϊόν shoe sneaker boot dress shirt jacket garment bag backpack watch laptop monitor
      camera headphone sofa chair desk bike toy wine tea coffee device accessory tool gadget appliance
      software app plugin package module library repository repo`,
    words: 'cart basket buy bag stock sale shipping wishlist compare',
  },
  post: {
    kindOf: 'record',
    classes: 'post comment message reply answer question postbit postcontainer',
    names: `thread topic discussion blog tweet submission beitrag thema sujet hilo tema discussione tópico wątek тема
      пост 投稿 帖子 게시글`,
    words: 'reply quote posted joined posts wrote member likes replies edited',
  },
  story: {
    kindOf: 'record',
    names: `article news news_item press_release release report bulletin notice announcement artikel meldung
      nachricht pressemitteilung actualité communiqué noticia notizia notícia nieuws aktualność nyhet uutinen
      zpráva hír știre haber новость статья новина 記事 ニュース 新闻 文章 기사 뉴스 berita tin_tức خبر story essay column
      piece`,
  },
  listing: {
    kindOf: 'record',
    names: `listing ad advert advertisement classified offer lot auction angebot anzeige inserat annonce offre
      anuncio oferta annuncio offerta anúncio advertentie ogłoszenie annons ilmoitus inzerát hirdetés anunț ilan
      объявление оголошення 物件 iklan إعلان`,
  },
  job: {
    kindOf: 'record',
    near: 'role',
    names: `job vacancy opening position role opportunity gig stelle stellen stellenangebot emploi poste empleo
      puesto vacante lavoro vaga emprego vacature praca jobb stilling työpaikka állás iş вакансия вакансии вакансія
      求人 职位 채용 lowongan việc_làm وظيفة posting job_posting`,
  },
  event: {
    kindOf: 'record',
    names: `event show concert gig performance exhibition session talk lecture workshop conference festival activity
      screening veranstaltung konzert vorstellung événement spectacle evento concierto espectáculo spettacolo
      evenement wydarzenie evenemang arrangement tapahtuma akce esemény eveniment etkinlik мероприятие событие подія
      イベント 公演 活动 행사 공연 acara sự_kiện فعالية`,
  },
  programme: {
    kindOf: 'record',
    names: `programme program show broadcast podcast sendung programm émission programa programma trasmissione
      uitzending audycja ohjelma pořad műsor передача 番組 节目 프로그램 برنامج`,
  },
  film: {
    kindOf: 'record',
    names: 'film movie series anime video serie película filme elokuva фильм сериал 映画 作品 电影 영화 phim فيلم',
  },
  book: {
    kindOf: 'record',
    names: `book ebook work buch livre ouvrage libro livro boek książka bok bog kirja kniha könyv carte kitap книга
      書籍 图书 도서 buku sách كتاب`,
  },
  song: {
    kindOf: 'record',
    names: `song track single tune lied chanson morceau canción canzone brano música utwór låt şarkı песня трек 曲
      歌曲 곡 lagu`,
  },
  game: {
    kindOf: 'record',
    names: `game app application software package library plugin extension tool repository repo project dataset spiel
      projekt jeu projet juego proyecto gioco progetto jogo spel gra oyun игра проект ゲーム 游戏 게임`,
  },
  recipe: {
    kindOf: 'record',
    names: `recipe dish meal drink wine beer rezept gericht recette plat receta plato ricetta piatto receita prato
      recept przepis opskrift oppskrift resepti rețetă tarif рецепт レシピ 菜谱 레시피 resep وصفة`,
  },
  course: {
    kindOf: 'record',
    names: `course class lesson module training kurs seminar cours formation curso corso cursus opleiding kurssi kurz
      tanfolyam курс 講座 课程 강좌 kursus دورة`,
  },
  vehicle: {
    kindOf: 'record',
    names: `vehicle car truck van motorcycle bike boat fahrzeug auto wagen véhicule voiture vehículo coche veicolo
      veículo carro voertuig samochód pojazd bil fordon ajoneuvo vozidlo araç автомобиль 車両 车辆 차량 mobil سيارة`,
  },
  property: {
    kindOf: 'record',
    names: `property home house apartment flat condo estate immobilie objekt wohnung haus bien logement appartement
      maison inmueble vivienda piso casa immobile imóvel woning nieruchomość mieszkanie bostad bolig asunto
      nemovitost ingatlan emlak квартира недвижимость 房源 매물 rumah عقار`,
  },
  business: {
    kindOf: 'record',
    near: 'organization',
    names: `business hotel hostel restaurant cafe bar shop store place clinic hospital school attraction
      accommodation branch unterkunft betrieb établissement hébergement restaurante alojamiento negocio ristorante
      otel отель ресторан заведение 店舗 施設 ホテル 酒店 餐厅 호텔 فندق`,
  },
  meeting: {
    kindOf: 'record',
    near: 'committee',
    names: `meeting hearing sitting sitzung réunion séance reunión sesión seduta riunione reunião vergadering
      posiedzenie sammanträde møde møte kokous zasedání ülés toplantı заседание 会議 会议 회의 rapat اجتماع`,
  },
  paper: {
    kindOf: 'record',
    names: `paper publication study preprint thesis patent document doc aufsatz publikation dokument documento
      pubblicazione publicación publikacja makale публикация документ 論文 论文 文献 논문`,
  },
  case: {
    kindOf: 'record',
    near: 'parties',
    names: `case matter opinion decision judgment judgement ruling order appeal fall rechtssache urteil entscheidung
      beschluss affaire arrêt décision caso sentencia resolución causa sentenza processo acórdão zaak uitspraak
      sprawa wyrok orzeczenie dom rozsudek karar dava дело решение справа 事件 判決 案件 사건 perkara putusan قضية`,
  },
  bill: {
    kindOf: 'record',
    names: `bill act law ordinance resolution motion regulation legislation petition gesetz vorlage antrag loi ley
      legge lei wet ustawa kanun закон 法案 议案 법안`,
  },
  tender: {
    kindOf: 'record',
    names: `tender solicitation procurement contract grant rfp call ausschreibung vergabe auftrag marché
      appel_d_offres consultation licitación convocatoria gara bando licitação edital aanbesteding przetarg
      zamówienie upphandling udbud hankinta zakázka ihale тендер закупка 入札 招标 입찰 مناقصة`,
  },
  match: {
    kindOf: 'record',
    near: 'team',
    names: `match fixture game race bout spiel partie begegnung rencontre partido partita jogo wedstrijd mecz kamp
      ottelu zápas meccs meci maç матч 試合 比赛 경기 pertandingan trận مباراة`,
  },
};
