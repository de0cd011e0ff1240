// What records of any kind hold.
// Written by a model.

export const COMMON_FIELDS = {
  /** Words that say nothing in a name. */
  particle: {
    names: `the a an of for is has was at on in to this that its der die das des von am le la les l d de du del
      della di da do el il van het value field main primary full short plain raw detail details page info iso
      utc str string customer hero apply canonical の and or und et y e o en im zum zur dem den ein eine un une
      una los las dos na w z i v approx ca usd eur gbp jpy chf cad aud nzd sek nok dkk pln czk huf bgn ron rub
      brl mxn cny inr try euro dollar with it what how shown displayed`,
  },
  /** What a button that saves or passes on a record says. */
  keeping: {
    phrases: `share tweet print save bookmark favorite favorites favourite favourites wishlist watchlist shortlist
      teilen merken merkliste merkzettel drucken partager favoris enregistrer imprimer compartir guardar favoritos
      condividi salva preferiti compartilhar salvar delen bewaren opslaan dela spara udostępnij zapisz ulubione sdílet
      uložit paylaş поделиться избранное 共有 保存 お気に入り 分享 收藏 공유`,
  },
  name: {
    looks: 'name',
    classes: 'name',
    names: `label nom nombre nome naam namn navn nimi nazwa název név ad имя наименование 名 名前 名称 이름 명
      full_name display_name naziv nume isim adı назва ім_я 氏名 姓名 nama tên اسم الاسم όνομα`,
  },
  title: {
    near: 'name',
    looks: 'name text',
    classes: 'title heading headline subject titel titre titulo hed productname producttitle prodname',
    names: `linktext anchortext überschrift betreff bezeichnung schlagzeile intitulé libellé sujet título titular
      asunto titolo oggetto kop onderwerp tittel otsikko tytuł cím başlık название заголовок тема タイトル 題名 件名
      見出し 标题 제목 caption header rubrik titlu nadpis judul tiêu_đề عنوان العنوان τίτλος heading`,
  },
  subtitle: {
    near: 'title body',
    looks: 'text',
    classes: 'subtitle',
    names: `sub_title subheading subheadline subhead tagline slogan strapline kicker untertitel dachzeile sous_titre
      subtítulo sottotitolo ondertitel podtytuł underrubrik подзаголовок 副題 副标题 부제`,
  },
  body: {
    looks: 'prose',
    classes: `body content message text description desc summary excerpt snippet abstract teaser cooked postbody
      postcontent bbwrapper dek commtext`,
    names: `msg comment review blurb intro lead lede standfirst synopsis overview preview inhalt nachricht kommentar
      beschreibung zusammenfassung anriss texte contenu commentaire résumé extrait chapeau texto contenido
      mensaje comentario descripción resumen testo contenuto messaggio descrizione sommario riassunto conteúdo
      mensagem descrição resumo tekst inhoud bericht beschrijving omschrijving samenvatting beskrivning
      beskrivelse kuvaus opis treść popis leírás açıklama текст описание сообщение 本文 内容 説明 概要 摘要 描述 简介 내용 설명
      about bio biography plot pitch quote notes remarks story_text explanation bemerkung hinweis descriptif
      remarques observaciones sinopsis trama sinopse streszczenie sammanfattning descriere özet аннотация опис
      あらすじ 紹介 介绍 요약 deskripsi ringkasan mô_tả وصف الوصف περιγραφή matching_text opening_lines opening_text
      commentary show_notes transcript`,
  },
  url: {
    looks: 'url',
    names: `url uri link href permalink hyperlink webpage productpage detailpage detailspage webaddress readmore
      verweis lien enlace vínculo collegamento ligação koppeling länk lenke linkki odkaz ссылка リンク 链接 网址 링크
      more_info bağlantı посилання tautan liên_kết رابط σύνδεσμος pdp learn_more`,
  },
  image: {
    looks: 'image',
    names: `image img src picture pic photo photograph thumbnail thumb cover bild foto abbildung vorschaubild
      vignette imagen immagine imagem afbeelding billede bilde kuva zdjęcie obraz obrázek kép resim изображение фото
      картинка 画像 写真 图片 이미지 사진 poster artwork illustration screenshot imagine fotoğraf görsel зображення
      照片 gambar ảnh hình_ảnh صورة εικόνα`,
  },
  avatar: {
    kindOf: 'image',
    classes: 'avatar',
    names: 'profile_picture profile_image profile_photo headshot portrait profilbild аватар 头像',
  },
  date: {
    looks: 'date',
    classes: 'date datetime timestamp datum',
    names: `day when wann zeitpunkt termin jour quand fecha día cuándo data dato päivämäärä dátum tarih дата 日付
      日時 日期 날짜 dated dt tag data_ora dzień dag päivä pvm nap gün день 年月日 일자 일시 tanggal ngày تاريخ
      التاريخ ημερομηνία`,
  },
  time: {
    near: 'date',
    looks: 'time',
    classes: 'time',
    names: `hour zeit uhrzeit heure horaire hora ora orario tijd tid godzina czas время 時間 時刻 时间 시간 clock
      clock_time time_of_day klockan kl klokken aika klo čas idő időpont saat godz час 시각 waktu jam giờ وقت الوقت
      ώρα`,
  },
  posted: {
    kindOf: 'date',
    classes: 'published posted created pubdate postdate',
    names: `publish publication publishing pub creation written sent added listed released release issued filed
      posting veröffentlicht veröffentlichung erstellt publié publiée publicado publicación pubblicato pubblicazione
      publicação gepubliceerd geplaatst publicerad opublikowano опубликовано публикации 投稿 掲載 公開 发布 submitted
      uploaded announced asked reported entered premiere eingestellt erschienen erscheinungsdatum
      veröffentlichungsdatum online_seit parution paru mise_en_ligne publicada lanzamiento uscita lançamento
      publicatiedatum dodano publikacji publiceret publisert julkaistu zveřejněno vloženo közzétéve publicat yayın
      yayınlanma добавлено размещено опубліковано 掲載日 公開日 発売日 発行日 发表 등록일 작성일 게시일 diterbitkan
      ngày_đăng نشر`,
  },
  joined: {
    kindOf: 'date',
    classes: 'joined registered',
    names: `member_since join_date registration registriert mitglied_seit dabei_seit inscrit inscription registrado
      iscritto dołączył регистрация 注册 가입일`,
  },
  age: {
    near: 'posted',
    looks: 'number',
    classes: 'ago age',
    names: 'alter âge edad età idade leeftijd wiek ålder ikä věk yaş возраст 年齢 年龄 나이 usia tuổi عمر',
    units: 'years yrs jahre ans años anni anos jaar lat лет 歳 岁 세',
  },
  author: {
    kindOf: 'person',
    near: 'organization',
    classes: `author authors reviewer commenter username user poster byline nickname nick creator bigusername autor
      auteur hnuser autorin verfasser autore autora författare yazar автор 作者 著者 投稿者 작성자`,
    names: `writer who sender by writtenby postedby createdby member displayname screenname handle reporter
      journalist contributor benutzer nutzer utilisateur pseudo usuario utente gebruiker forfatter kirjoittaja
      szerző пользователь 저자 uploader submitter blogger columnist correspondent asker op started_by
      reported_by account autoren autrice redakteur rédacteur escritor schrijver autorzy forfattere yazan
      авторы 筆者 執筆者 记者 지은이 글쓴이 기자 penulis pengarang tác_giả مؤلف الكاتب συγγραφέας asked_by answered_by
      answerer redditor starter submitted_by photographer last_poster latest_poster original_poster
      reviewed_by uploaded_by`,
  },
  by: { near: 'author organization', classes: 'by', phrases: 'by von par por przez' },
  person: {
    looks: 'person',
    names: `person people contact contact_person staff employee member candidate ansprechpartner personne persona
      pessoa persoon osoba kişi 担当者 联系人 담당자`,
  },
  role: {
    looks: 'name',
    classes: 'position role',
    names: `occupation profession designation opening beruf funktion poste fonction métier puesto cargo posizione
      ruolo functie tjänst stanowisko должность 職種 职位 직무 job_title rank_title stellenbezeichnung
      berufsbezeichnung tätigkeit intitulé_du_poste profesión mansione função beroep zawód befattning stilling
      tehtävä pozice munkakör funcție pozisyon профессия посада 役職 岗位 직책 jabatan posisi chức_vụ`,
  },
  organization: {
    looks: 'name',
    classes: `company companies employer employers organization organisation organizer organiser org publisher seller
      agency agent broker merchant host hosted institution recruiter business firma unternehmen arbeitgeber
      veranstalter anbieter makler verlag verkäufer entreprise société societe employeur organisateur agence vendeur
      éditeur empresa compañía organizador organiza agencia inmobiliaria anunciante azienda organizzatore agenzia
      bedrijf werkgever organisatie makelaar imobiliária pracodawca organizator företag arbetsgivare компания
      работодатель организатор 会社 会社名 企業 企業名 主催 主催者 公司 主办方 회사`,
    names: `hiring firm firmen empleador società virksomhed yritys společnost cég şirket 企业 corporation entity
      body_name institute affiliation operator provider einrichtung träger organisme structure établissement entidad
      organismo organización institución ente instituição organização instelling instytucja organizacja bedrift
      selskap organisaatio organizace szervezet companie kurum kuruluş организация компанія організація 法人 団体
      机构 单位 기업 기관 업체 perusahaan công_ty شركة الشركة εταιρεία`,
    words: `inc llc ltd limited plc corp corporation co company group holdings partners associates labs systems
      solutions technologies software consulting bank trust council university college institute foundation society
      association agency realty estates properties lettings gmbh ag kg se e.v. ohg gruppe verein stiftung universität
      klinikum stadtwerke immobilien sa s.a. sas sarl groupe société université agence immobilier s.l. sl s.l.u.
      grupo fundación asociación universidad inmobiliaria s.p.a. spa srl s.r.l. gruppo immobiliare b.v. bv n.v. ltda
      ab a/s oy sp._z_o.o. ооо ао 病院 大学 協会 株式会社 有限会社 合同会社 有限公司 集团 주식회사 llp lp pty pte bhd
      gbr ug eg mbh kgaa eurl sasu sci s.a.u. s.r.o. a.s. kft zrt nyrt aps asa oyj a.ş. şti eireli s.a.s. snc onlus
      stichting vzw gemeente kommun kommune ministry ministerium ministère ministerio ministero department authority
      hospital hôpital clinic klinik school schule école academy akademie verband services industries international
      enterprises recruitment staffing insurance motors autohaus makelaars makelaardij imóveis imobiliária
      nieruchomości fundacja uniwersytet universiteit universitet università universidade зао пао оао ип тов 公司
      银行 医院 学院`,
  },
  location: {
    looks: 'name',
    classes: `location locations loc place venue address addr city town locality region area district neighborhood
      neighbourhood where geo marker pin map ort standort arbeitsort einsatzort veranstaltungsort adresse stadt
      stadtteil lage wo lieu ville localisation quartier salle où ubicación ubicacion lugar ciudad dirección
      direccion localidad zona barrio dónde luogo sede città citta indirizzo località dove locatie plaats adres
      standplaats local localização cidade endereço lokalizacja miejsce miasto plats место адрес город 勤務地 場所
      会場 所在地 住所 地点 地址 장소`,
    names: `workplace emplacement localización stad sted sijainti místo hely konum 위치 located based whereabouts
      situation situé ubicado posizione localidade ligging położenie läge beliggenhed paikka lokalita helyszín
      locație yer местоположение расположение місце 位置 エリア 근무지 lokasi tempat địa_điểm الموقع مكان τοποθεσία`,
  },
  count: {
    looks: 'integer',
    classes: 'count total num reviews ratings votes bewertungen avis opiniones reseñas recensioni',
    names: `number no nr n anzahl nummer numéro número numero aantal antal liczba количество 数 件数 cnt nb tally
      nombre cantidad ilość määrä počet darab număr sayısı adet число кількість 数量 개수 jumlah số عدد`,
  },
  rating: {
    near: 'score',
    looks: 'rating',
    classes: `rating ratings rated star stars score bewertung sterne note étoiles valoración valutazione 評価 评分
      рейтинг`,
    names: `average avg étoile puntuación calificación estrella voto stelle avaliação beoordeling sterren betyg ocena
      hodnocení оценка 평점 grade mark review_score wertung notation évaluation nota puntaje punteggio classificação
      waardering cijfer bedømmelse vurdering arvosana értékelés puan оцінка 星 별점 penilaian đánh_giá تقييم
      βαθμολογία`,
    units:
      'stars star stern sterne sternen étoile étoiles estrella estrellas stelle estrela estrelas sterren stjärnor ★',
  },
  tags: {
    near: 'category',
    looks: 'list',
    classes: 'tag tags',
    names: `keyword labels skill topics chips schlagwort schlagwörter stichworte motsclés étiquettes etiqueta
      etichette теги タグ 标签 태그 hashtag subjects terms technologies stack stichwörter mots_clés palabras_clave
      parole_chiave palavras_chave trefwoorden tagi słowa_kluczowe taggar nyckelord štítky címkék etiketler метки
      ключевые_слова キーワード 关键词 키워드 schlagworte schlagwoerter sachgebiete`,
  },
  category: {
    near: 'type',
    looks: 'word',
    classes: 'category',
    names: `categories genre department kategorie rubrik bereich abteilung catégorie rubrique categoría categoria
      categorie kategori kategoria категория カテゴリ カテゴリー 分类 类别 카테고리 cat section subject_area topic
      theme discipline sector industry field_of_study class classification collection subcategory forum board ressort
      thema sparte branche gattung thème secteur domaine tema género sección genere settore gênero rubriek gatunek
      branża luokka kategória tür рубрика жанр раздел отрасль категорія ジャンル 業種 分野 行业 栏目 분류 장르 업종
      danh_mục thể_loại فئة التصنيف κατηγορία`,
  },
  badge: {
    near: 'status tags',
    looks: 'word',
    classes: 'badge flag ribbon',
    names: `sticker label promo promotion highlight featured sponsored aktion distintivo award accolade
      special_offer promo_text marker`,
    words: `new bestseller best_seller top hot sale featured sponsored exclusive limited neu nouveau nuevo novità
      novo nieuw nowość nyhet новинка`,
  },
  email: {
    looks: 'email',
    classes: 'email',
    names: `mail emailaddress courriel correo メール 邮箱 e_mail correo_electrónico posta_elettronica e_post
      sähköposti e_posta почта 이메일 البريد`,
  },
  phone: {
    looks: 'phone',
    classes: 'phone',
    names: `phonenumber telephone tel mobile telefon téléphone teléfono telefono telefone telefoon телефон 電話 电话
      call cell contact_number ph telefonnummer handy rufnummer portable móvil celular cellulare tlf puhelin 電話番号
      手机 전화 연락처 telepon điện_thoại هاتف τηλέφωνο`,
  },
  source: {
    near: 'organization',
    looks: 'name',
    classes: 'source',
    names: `outlet quelle fuente fonte bron источник publication newspaper via origin_site medium źródło källa kilde
      lähde zdroj forrás sursa kaynak джерело 出典 来源 출처 sumber nguồn المصدر`,
  },
  soldout: {
    near: 'stock',
    looks: 'boolean',
    names: 'soldout outofstock unavailable ausverkauft épuisé agotado esaurito esgotado uitverkocht 売り切れ 售罄 품절',
    phrases: `out_of_stock out-of-stock sold_out unavailable discontinued ausverkauft vergriffen épuisé
      rupture_de_stock indisponible hors_stock agotado sin_stock sin_existencias fuera_de_stock sem_estoque
      stokta_yok back_in_stock_soon esaurito esgotado indisponível uitverkocht slutsåld niedostępny 売り切れ 在庫なし
      在庫切れ 缺货 售罄 품절 nicht_auf_lager non_disponibile utsolgt udsolgt loppuunmyyty wyprzedane vyprodáno
      elfogyott stoc_epuizat tükendi распродано 完売 已售完 stok_habis hết_hàng εξαντλήθηκε`,
  },
  start: {
    kindOf: 'date',
    near: 'time',
    looks: 'date time',
    names: `start starting begin beginning beginn anfang début inicio inizio начало 開始 开始 starts begins from
      since opens kickoff kick_off airtime showtime startzeit anstoß anpfiff ab coup_d_envoi comienzo desde dal
      início aanvang vanaf początek rozpoczęcie börjar alkaa začátek kezdés început başlangıç початок 開演 시작 mulai
      bắt_đầu بداية έναρξη`,
  },
  end: {
    kindOf: 'date',
    near: 'time deadline',
    looks: 'date time',
    names: `end ending until finish ende bis fin fine fim einde slut koniec конец 終了 结束 ends till finishes endet
      jusqu_au hasta termina término eind zakończenie slutar slutt päättyy konec vége sfârșit bitiş окончание кінець
      종료 selesai kết_thúc نهاية λήξη`,
  },
  group: {
    near: 'category',
    looks: 'word',
    names: 'group section gruppe abschnitt groupe grupo sección gruppo sezione groep группа раздел',
  },
  parent: { looks: 'code', names: 'parent replyto inreplyto' },
  note: { near: 'rating body', looks: 'rating text', names: 'note nota' },
  score: {
    near: 'rating',
    looks: 'number',
    names: `score point vote upvote karma punkte pts pt pkt ups reputation rep stimmen voix puntos votos punti voti
      pontos punten stemmen punkty głosy poäng poeng pisteet pont puncte очки баллы голоса 勝点 得点 积分 得分 승점
      점수 poin điểm نقاط`,
    units: 'points point pts votes vote upvotes punkte stimmen puntos votos punti pontos',
  },
  reviews: {
    kindOf: 'count',
    near: 'rating comments',
    names: `reviews reviewcount ratings bewertungen rezensionen avis opiniones reseñas recensioni avaliações
      beoordelingen recensioner opinie отзывы レビュー 리뷰 review_count rating_count ratings_count num_reviews
      number_of_reviews raters testimonials kundenbewertungen évaluations valoraciones valutazioni opinii ocen
      omdömen anmeldelser arvostelut recenze vélemény recenzii değerlendirme отзывов відгуки 口コミ 评价 후기 ulasan`,
    units: `reviews review ratings rating bewertungen bewertung rezension rezensionen avis opinion opiniones opinioni reseña reseñas
      valoración valoraciones recensione recensioni avaliação avaliações beoordeling beoordelingen opinia opinii opinie
      recensioner omdöme omdömen hodnocení anmeldelser отзывов отзыва отзыв
      件のレビュー 条评价`,
  },
  seller: {
    kindOf: 'organization',
    near: 'brand',
    names: `seller vendor merchant shop store retailer supplier anbieter verkäufer händler vendeur vendedor venditore
      verkoper sprzedawca продавец 販売元 卖家 dealer dealership trader reseller sold_by marketplace lieferant
      autohaus boutique magasin marchand concessionnaire tienda proveedor concesionario negozio rivenditore fornitore
      loja fornecedor winkel aanbieder sklep säljare butik sælger selger myyjä prodejce eladó vânzător satıcı mağaza
      магазин поставщик продавець 出品者 ショップ 店铺 商家 판매자 판매처 penjual toko البائع`,
  },
  id: {
    looks: 'code integer',
    names: `id identifier key uid guid ref reference kennung identifiant référence identificador referencia code
      number no nr ref_no reference_number registration_number accession serial slug kennziffer kennzeichen referenz
      nummer numéro código codice riferimento referência kenmerk numer kod sygnatura tunnus číslo kód azonosító cod
      numara номер код 番号 编号 代码 번호 코드 nomor kode mã رقم κωδικός`,
  },
  min: {
    names: `min minimum lowest low from ab lower starting_at starting_from à_partir_de desde mínimo minimo vanaf od
      от 最低 최저`,
  },
  max: { names: 'max maximum highest high best upper up_to top bis jusqu_à hasta máximo massimo tot до 最高 최고' },
  type: {
    near: 'category',
    looks: 'word',
    names: `type kind art typ tipo soort rodzaj тип 種類 类型 sort nature form variety style subtype forme tipologia
      modalidad typu tyyppi druh típus tip türü вид 種別 区分 유형 종류 구분 jenis tipe loại نوع النوع τύπος`,
  },
  employment: {
    near: 'type',
    looks: 'word',
    names: `employment employmenttype contract contracttype jobtype worktype commitment fulltime parttime freelance
      internship permanent temporary anstellung anstellungsart beschäftigung beschäftigungsart vertrag vertragsart
      arbeitszeit vollzeit teilzeit praktikum festanstellung werkstudent contrat typedecontrat cdi cdd alternance
      tempsplein tempspartiel contrato tipodecontrato jornada tiempocompleto indefinido contratto dienstverband
      雇用形態 job_type employment_type contract_type work_type position_type schedule working_hours workload pensum
      befristung temps_de_travail tipo_di_contratto regime contractvorm uren umowa rodzaj_umowy wymiar_etatu
      anställningsform omfattning ansettelsesform työsuhde úvazek çalışma_şekli занятость график 工作性质 고용형태`,
    words: `full_time part_time permanent temporary contract contractor fixed_term freelance internship intern
      apprenticeship casual seasonal volunteer vollzeit teilzeit befristet unbefristet festanstellung praktikum
      ausbildung werkstudent minijob cdi cdd intérim alternance temps_plein temps_partiel indefinido temporal
      jornada_completa media_jornada tiempo_completo prácticas indeterminato determinato tirocinio efetivo clt
      estágio voltijd deeltijd pełny_etat umowa_o_pracę heltid deltid tillsvidare fuldtid полная_занятость 正社員
      契約社員 アルバイト 派遣 全职 兼职 实习 정규직 계약직`,
  },
  remote: {
    near: 'location employment',
    looks: 'word boolean',
    names: `remote homeoffice télétravail remoto teletrabajo work_mode workplace_type work_model work_arrangement wfh
      telework arbeitsmodell thuiswerken zdalna distans удаленно リモート 在宅 远程 재택`,
    words: `remote hybrid on_site onsite in_office work_from_home homeoffice vor_ort télétravail hybride remoto
      híbrido presencial teletrabajo ibrido zdalna hybrydowa удаленно online on-site`,
  },
  weight: {
    looks: 'number',
    names: `weight mass gewicht poids peso vikt vægt vekt paino waga hmotnost вес 重量 重さ 무게 wt net_weight súly
      greutate ağırlık масса вага 体重 berat trọng_lượng وزن βάρος`,
    units: 'g kg mg gr oz lb lbs gram grams gramm г кг kgs kilo pounds ounces t tonnes 克 公斤',
  },
  volume: {
    near: 'size weight',
    looks: 'number',
    names: `volume capacity volumen füllmenge contenance объём 容量 content contents pack_size inhalt capacité
      capacidad capacità inhoud pojemność volym objem hacim объем 内容量 용량`,
    units: 'ml cl l litre liter gal dl ltr liters litres floz мл л',
  },
  area: {
    looks: 'number',
    names: `area surface livingspace floorspace fläche wohnfläche superficie oppervlakte powierzchnia площадь 面積
      面积 living_area floor_area living_space square_feet square_footage square_meters square_metres sqft sq_ft sqm
      m2 qm nutzfläche surface_habitable metros metros_cuadrados metri_quadri mq área área_útil woonoppervlakte
      metraż boarea boyta yta areal boligareal pinta_ala plocha výměra alapterület suprafață alan metrekare площа
      専有面積 建筑面积 면적 luas diện_tích مساحة المساحة εμβαδόν`,
    units: `m2 qm sqm sqft sq ft2 м2 mq kvm sq_ft sq_m sf square_feet square_metres square_meters mp кв_м 平米 平方米
      坪 평 km2`,
  },
  size: {
    near: 'area dimensions',
    looks: 'word number',
    names: `size größe groesse taille talla tamaño taglia tamanho maat storlek rozmiar размер サイズ 尺寸 sizing
      pointure misura størrelse koko velikost méret mărime beden розмір 尺码 사이즈 크기 ukuran kích_thước مقاس
      μέγεθος`,
    words: 'xs xl xxl small medium large one_size',
  },
  rooms: {
    kindOf: 'count',
    near: 'bedrooms',
    looks: 'number',
    names: `room zimmer pièce habitación habitaciones locali quartos kamer pokoje комнаты zi zimmeranzahl räume
      pièces ambientes vani stanze cômodos divisões kamers pokoi rum værelser rom huoneet dispozice szoba camere oda
      комнат кімнат 間取り 户型 방 غرف`,
    units: `rooms room zimmer zi pièces pièce p locali vani ambientes kamers pokoje pokoi rum rok vær szoba camere
      комн ldk 室`,
  },
  bedrooms: {
    kindOf: 'count',
    names: `bedroom bed bd schlafzimmer chambre dormitorio br bdrm dormitorios recámaras habitaciones hab
      camere_da_letto quartos dormitórios slaapkamer sypialnie sovrum soverom makuuhuone ložnice yatak_odası спальни
      寝室 卧室 침실 kamar_tidur phòng_ngủ`,
    units: `bed beds bedroom bedrooms bd bds br schlafzimmer chambres chambre ch dormitorios dorm hab habs
      habitaciones recámaras camere quartos quarto slaapkamers sovrum`,
  },
  bathrooms: {
    kindOf: 'count',
    looks: 'number',
    names: `bathroom bath badezimmer baño ba toilet wc bäder bad salle_de_bain salles_de_bains sdb aseo bagni bagno
      banheiro casas_de_banho badkamer łazienki badrum koupelna banyo санузел 浴室 卫生间 욕실 kamar_mandi`,
    units: `bath baths bathroom bathrooms ba bäder badezimmer sdb baño baños bagno bagni banheiro banheiros wc
      badkamers`,
  },
  duration: {
    looks: 'duration number',
    names: `duration length runtime dauer durée duración durata duração duur running_time run_time reading_time
      read_time travel_time playtime elapsed term period länge laufzeit spielzeit lesezeit fahrzeit zeitraum
      czas_trwania längd varighed varighet kesto délka időtartam durată süre длительность продолжительность
      тривалість 所要時間 期間 时长 片长 기간 durasi thời_lượng مدة διάρκεια response_time wait_time`,
    units: `min mins minutes minuten h hr hrs hours std minute minutos minuti minuter hour stunden stunde heures
      horas ore uur godz sec secs seconds days tage jours días giorni dias weeks wochen semaines months monate mois
      meses мин ч 分 分钟 時間 小时 분 시간 dk`,
  },
  year: {
    near: 'date',
    looks: 'year',
    names: `year jahr baujahr année año anno ano jaar år rok год 年 yr vintage jahrgang millésime vuosi év an yıl рік
      年度 年份 연도 tahun năm سنة έτος`,
  },
  country: {
    kindOf: 'location',
    looks: 'word abbreviation',
    names: `country countries land pays país paese kraj страна 国 国家 nation nationality citizenship nat staat
      nationalität nationalité nacionalidad nazione nazionalità państwo maa země ország țară ülke країна 国籍 국가
      negara quốc_gia دولة البلد χώρα`,
    words: `usa united_states uk united_kingdom england scotland ireland canada australia new_zealand germany
      deutschland allemagne alemania österreich austria schweiz switzerland suisse france frankreich francia spain
      españa spanien espagne italy italia italien italie portugal brazil brasil mexico argentina netherlands
      nederland belgium belgique poland polska sweden sverige norway norge denmark danmark finland suomi czechia
      hungary romania greece turkey türkiye russia ukraine india china japan korea indonesia vietnam thailand egypt
      nigeria south_africa europe россия україна 日本 中国 美国 한국`,
  },
  origin: {
    near: 'country departure',
    looks: 'word',
    names: `origin herkunft origine origen origem herkomst 産地 made_in provenance provenienza pochodzenie
      происхождение 产地 원산지 from departing_from von procedencia partenza_da skąd från откуда 出発地 出发地 출발지`,
  },
  quantity: {
    near: 'count',
    looks: 'integer number',
    names: `quantity qty menge quantité cantidad quantità quantidade 数量 pieces pcs pack units stück stückzahl
      unidades pezzi stuks sztuk antall miktar 個数 수량 số_lượng الكمية`,
    units: 'pcs pc pack pk ct pieces stk stück uds unidades pz pezzi szt st шт 個 枚 개',
  },
  comments: {
    kindOf: 'count',
    names: `comments commentcount replies reply answers responses kommentare antworten commentaires réponses
      comentarios respuestas commenti risposte reacties комментарии answer response num_comments descendants
      komentarze odpowiedzi kommentarer svar kommentit komentáře hozzászólás comentarii yorum yanıt ответы ответов
      коментарі コメント 返信 评论 回复 댓글 komentar bình_luận تعليقات`,
    units: `comments comment replies reply answers answer responses kommentare antworten commentaires réponses
      comentarios respuestas commenti risposte reacties komentarzy комментариев ответов`,
  },
  views: {
    kindOf: 'count',
    names: `view hits aufrufe vues vistas visitas visualizzazioni просмотры viewed visits reads plays pageviews
      impressions viewers zugriffe klicks ansichten affichages lectures visualizaciones lecturas visite
      visualizações weergaven bekeken wyświetlenia odsłony visningar visninger zobrazení megtekintés
      görüntüleme просмотров перегляди 閲覧 再生 浏览 阅读 播放 조회 조회수 dilihat lượt_xem مشاهدات clicks vus vu lus
      visitors hit_count`,
    units: `views view reads plays hits aufrufe vues vistas visitas visualizzazioni visualizações weergaven
      wyświetleń просмотров 回視聴 vus lus`,
  },
  status: {
    looks: 'word',
    names: `status état estado stato статус state stage phase progress situation stand statut situación situação
      toestand stan tila stav állapot stare durum состояние 状態 状況 状态 상태 trạng_thái الحالة κατάσταση`,
    words: `open closed active inactive pending cancelled canceled postponed scheduled completed approved rejected
      adopted passed withdrawn draft expired awarded delayed on_time landed departed boarding sold under_offer
      reserved published unpublished offen geschlossen abgesagt verschoben reserviert ouvert fermé annulé reporté
      en_cours abierto cerrado cancelado aperto chiuso annullato aberto encerrado`,
  },
  deadline: {
    kindOf: 'date',
    near: 'end',
    names: `deadline due closing expiry expires expiration applyby validthrough frist bewerbungsfrist échéance plazo
      scadenza closes close_date closing_date due_date valid_until apply_before last_date submission_deadline
      bewerbungsschluss abgabefrist angebotsfrist einsendeschluss gültig_bis date_limite clôture fecha_límite cierre
      vencimiento termine prazo encerramento sluitingsdatum termin_składania sista_ansökningsdag ansøgningsfrist
      søknadsfrist määräaika lhůta uzávěrka határidő termen son_başvuru срок термін 締切 期限 截止 마감 batas_waktu
      hạn_nộp`,
  },
  updated: {
    kindOf: 'date',
    near: 'posted',
    names: `updated update modified edited aktualisiert geändert modifié actualizado aggiornato last_updated
      last_modified changed revised last_activity last_post activity stand aktualisierung mise_à_jour mis_à_jour
      actualización aggiornamento atualizado bijgewerkt gewijzigd aktualizacja uppdaterad opdateret päivitetty
      aktualizováno frissítve güncelleme обновлено оновлено 更新 更新日 수정일 diperbarui cập_nhật`,
  },
  firstName: {
    near: 'name person',
    looks: 'word',
    names: 'first_name given_name forename vorname prénom voornaam imię förnamn etunimi',
    words: `aaron adam ahmed alan alberto alejandro alessandro alex alexander alexandra ali alice alison amanda amy
      ana andrea andreas andrew andy angela ann anna anne anthony antonio ashley barbara ben benjamin beth bill bob
      brad brandon brian bruce camille carl carla carlos carmen carol caroline catherine charles charlie charlotte
      chloe chris christian christina christine christopher claire claudia craig dan daniel dave david deborah dennis
      diana diego ed edward elena elizabeth ellen emily emma eric erik erin eva fatima felix fernando fiona florian
      francesca francesco francisco frank gabriel gary george giovanni giulia giuseppe graham greg hannah hans harry
      heather helen henry hugo ian isabel isabelle ivan jack jacob jake james jamie jan jane janet jason javier jean
      jeff jennifer jenny jens jeremy jessica jim joanna joe johannes john jon jonas jonathan jordan jorge jose josé
      joseph josh joshua joão juan julia julie julien justin karen karl kate katharina katherine katie keith kelly
      ken kevin kim klaus kyle lars laura lauren lena linda lisa liz luca lucas lucy luis lukas luke manuel marc
      marco margaret maria marie mario mark markus marta martin mary maría matt matteo matthew matthias max megan
      melissa michael michel michelle miguel mike mohammed monica nancy natalie nathalie nathan neil nicholas nick
      nicolas nicole nina oliver olivia olivier omar pablo paolo patricia patrick paul paula pedro peter petra phil
      philip philippe pierre priya rachel rahul rebecca richard rob robert roberto robin ruth ryan sabine sam
      samantha samuel sandra sara sarah scott sean sebastian sergio silvia simon sofia sophie stefan stephanie
      stephen steve steven susan susanne thomas tim tobias todd tom tony tyler victor victoria vincent will william
      zoe abdul aditya agnieszka ahmad aisha akira aleksandra alexei amelia amit anders andré andrzej anil anja
      antoine arjun astrid ayşe beatriz bernd birgit bruno chiara christoph cristina dmitry dominik eduardo emre
      fabio françois gabriela guillaume gustavo hassan hiroshi ibrahim igor ingrid irina jacques jakub jiří johan
      jürgen katarzyna kenji krzysztof leila leon lorenzo magdalena marek mariana mehmet mikael mohamed muhammad
      mustafa nadia neha niels noah olga pavel paulo piotr rafael raj ravi ricardo rodrigo sanjay sergey stefano
      sunil sven tatiana tomasz ulrike valentina vladimir wei wolfgang youssef yuki александр алексей анна андрей
      дмитрий екатерина елена иван ирина мария михаил наталья ольга сергей`,
  },
  lastName: {
    near: 'name person',
    looks: 'word',
    names: `last_name surname family_name nachname nom_de_famille apellido cognome sobrenome achternaam nazwisko
      efternamn sukunimi фамилия 姓`,
  },
  website: {
    kindOf: 'url',
    names: `website web_site homepage home_page web site external_link webseite internet site_web sitio_web
      página_web sito strona_www hemsida hjemmeside kotisivu сайт ホームページ 网站 官网 홈페이지`,
  },
  domain: {
    near: 'website source',
    looks: 'word',
    names: 'domain host hostname site site_name display_url dominio domaine домен 域名',
  },
  file: {
    kindOf: 'url',
    looks: 'file url',
    names: `file document doc pdf download attachment full_text opinion datei dokument anhang anlage herunterladen
      volltext fichier télécharger pièce_jointe archivo documento descargar adjunto allegato scarica arquivo baixar
      anexo bestand bijlage plik załącznik pobierz fil bilaga tiedosto liite soubor příloha dosya indir файл документ
      скачать ファイル 資料 附件 下载 文件 첨부 파일 unduh ملف document_url document_link doc_url doc_link`,
  },
  video: {
    kindOf: 'url',
    looks: 'media url',
    names: 'video watch stream webcast recording trailer livestream vidéo vídeo wideo видео 動画 视频 동영상',
  },
  audio: {
    kindOf: 'url',
    looks: 'media url',
    names: 'audio listen mp3 sound enclosure anhören écouter escuchar аудио 音声 音频',
  },
  map: { kindOf: 'url', names: 'map directions karte anfahrt plan mapa mappa kaart karta карта 地図 地图 지도' },
  logo: { kindOf: 'image', names: 'logo icon crest emblem favicon wappen logotipo escudo логотип ロゴ' },
  weekday: {
    near: 'date',
    looks: 'word',
    names: `weekday day_of_week day_of_the_week dow wochentag jour_de_la_semaine día_de_la_semana giorno dia weekdag
      veckodag день_недели 曜日 星期 요일`,
    words: `monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun montag dienstag
      mittwoch donnerstag freitag samstag sonntag lundi mardi mercredi jeudi vendredi samedi dimanche lunes martes
      miércoles jueves viernes sábado domingo lunedì martedì mercoledì giovedì venerdì sabato domenica`,
  },
  month: {
    near: 'date',
    looks: 'word',
    names: 'month monat mois mes mese mês maand miesiąc månad kuukausi ay месяц 月 월 bulan tháng شهر',
  },
  birth: {
    kindOf: 'date',
    names: `birth born birthday birthdate dob date_of_birth geboren geburtsdatum naissance nacimiento nascita
      nascimento urodzenia född doğum рождения 生年月日 出生 생년월일`,
  },
  death: { kindOf: 'date', names: 'death died deceased gestorben décès fallecimiento morte overleden смерти 没年' },
  openingHours: {
    near: 'time',
    looks: 'time text',
    names: `opening_hours opening_times business_hours hours open öffnungszeiten horaires horario orari horário
      openingstijden godziny_otwarcia öppettider aukioloajat часы_работы 営業時間 营业时间 영업시간`,
  },
  owner: {
    kindOf: 'person',
    near: 'author seller',
    names: `owner maintainer holder assignee applicant proprietor eigentümer inhaber propriétaire propietario
      proprietario eigenaar właściciel ägare владелец 所有者`,
  },
  editor: {
    kindOf: 'person',
    near: 'author',
    names: `editor edited_by translator illustrator narrator herausgeber hrsg übersetzer traducteur traductor
      curatore redaktor редактор переводчик 編集 訳者 译者 역자`,
  },
  publisher: {
    kindOf: 'organization',
    near: 'source brand',
    names: `publisher imprint press record_label studio developer published_by verlag éditeur édition editorial
      editore editora uitgever uitgeverij wydawca wydawnictwo förlag forlag kustantaja nakladatelství vydavatel kiadó
      editura yayınevi издательство видавництво 出版社 발행처 출판사 penerbit nhà_xuất_bản الناشر εκδότης`,
  },
  department: {
    kindOf: 'organization',
    near: 'category',
    names: `department dept division unit office faculty team abteilung fachbereich amt service direction
      departamento dipartimento afdeling dział wydział avdelning osasto oddělení bölüm отдел 部署 部门 부서`,
  },
  address: {
    kindOf: 'location',
    looks: 'address',
    names: `address addr street street_address road adresse anschrift straße str rue voie dirección domicilio calle
      indirizzo via endereço morada rua logradouro adres straat ulica adress gata osoite adresa ulice cím utca адрес
      улица адреса 住所 所在地 地址 주소 alamat địa_chỉ διεύθυνση`,
    words: `street st road rd avenue ave lane blvd boulevard rue quai chemin allée calle avenida paseo carrer via
      viale corso rua ul aleja ulice utca strada caddesi sokak jalan ул улица проспект вул`,
  },
  city: {
    kindOf: 'location',
    looks: 'word',
    names: `city town village municipality locality stadt gemeinde wohnort ville commune ciudad municipio localidad
      población città comune cidade município stad plaats woonplaats gemeente miasto miejscowość kommun kommune
      kaupunki paikkakunta město obec város település oraș localitate şehir город місто 市 市区町村 城市 도시 kota
      thành_phố مدينة المدينة πόλη`,
    words: `london manchester birmingham leeds glasgow edinburgh bristol liverpool sheffield cardiff belfast dublin
      oxford cambridge newcastle nottingham brighton york los_angeles chicago houston boston seattle san_francisco
      austin denver atlanta dallas miami washington portland toronto vancouver montreal montréal sydney melbourne
      auckland berlin hamburg münchen munich köln frankfurt stuttgart düsseldorf leipzig dresden hannover bremen
      nürnberg dortmund essen bonn freiburg wien vienna graz zürich zurich bern basel paris lyon marseille toulouse
      lille bordeaux nantes strasbourg rennes montpellier grenoble genève lausanne bruxelles brussels madrid
      barcelona valencia sevilla zaragoza málaga bilbao granada murcia alicante méxico bogotá buenos_aires santiago
      lima roma rome milano milan torino napoli bologna firenze genova lisboa lisbon porto são_paulo rio_de_janeiro
      amsterdam rotterdam utrecht den_haag eindhoven stockholm göteborg oslo københavn copenhagen helsinki warszawa
      kraków wrocław praha prague budapest istanbul dubai singapore tokyo bangalore mumbai delhi москва петербург
      київ 東京 大阪 京都 北京 上海 서울 new_york brooklyn philadelphia phoenix san_diego san_jose detroit
      minneapolis nashville orlando las_vegas calgary ottawa brisbane perth adelaide wellington cork leicester
      southampton aberdeen mannheim karlsruhe münster augsburg wiesbaden aachen kiel mainz linz salzburg innsbruck
      luzern geneva luxembourg antwerpen gent liège rouen toulon dijon reims valladolid vigo gijón palma guadalajara
      monterrey medellín córdoba palermo venezia verona padova bari catania braga coimbra brasília curitiba
      belo_horizonte porto_alegre recife groningen tilburg breda nijmegen haarlem malmö uppsala bergen trondheim
      aarhus odense tampere espoo turku warsaw poznań gdańsk łódź katowice brno ostrava bratislava debrecen bucurești
      bucharest cluj sofia zagreb beograd athens αθήνα ankara izmir tallinn riga vilnius cairo lagos nairobi
      johannesburg cape_town riyadh doha tel_aviv bengaluru hyderabad chennai pune kolkata karachi dhaka bangkok
      jakarta manila kuala_lumpur hanoi hong_kong shanghai beijing seoul taipei екатеринбург новосибирск казань минск
      львів харків одеса 横浜 名古屋 福岡 札幌 神戸 广州 深圳 杭州 成都 台北 香港 부산`,
  },
  district: {
    kindOf: 'location',
    looks: 'word',
    names: `district neighborhood neighbourhood suburb borough ward quarter zone constituency stadtteil bezirk
      ortsteil viertel wahlkreis quartier arrondissement secteur barrio distrito zona quartiere bairro freguesia wijk
      buurt dzielnica stadsdel område bydel kaupunginosa čtvrť kerület cartier ilçe mahalle район 地区 区 区域
      kecamatan quận حي`,
  },
  region: {
    kindOf: 'location',
    looks: 'word abbreviation',
    names: `region state province county territory prefecture canton bundesland landkreis kanton région département
      provincia comunidad estado regione região uf provincie regio województwo powiat län fylke maakunta kraj okres
      megye județ область регион 都道府県 地域 省 省份 지역 provinsi tỉnh منطقة`,
  },
  postcode: {
    near: 'address',
    looks: 'postcode',
    names: `postcode postal_code post_code zip zip_code plz postleitzahl code_postal cp código_postal cap cep
      kod_pocztowy postnummer postinumero psč irányítószám posta_kodu индекс 郵便番号 邮编 우편번호 kode_pos`,
  },
  venue: {
    kindOf: 'location',
    names: `venue hall room stage theatre theater stadium arena ground cinema circuit building veranstaltungsort
      spielstätte spielort saal raum bühne stadion kino salle stade sala recinto estadio teatro stadio estádio zaal
      lokal scen salon mekan площадка зал стадион 会場 场馆 공연장`,
    words: `hall theatre theater arena stadium centre center museum gallery library church park club room auditorium
      square halle saal kirche salle théâtre musée église parc place arrondissement sala teatro museo auditorio
      centro plaza parque piazza praça 区 市 県 都 ホール 会館 cinema opera pavilion ballroom cathedral chapel campus
      gardens pub bühne kino oper stadion zentrum bibliothek rathaus stade médiathèque opéra estadio biblioteca
      iglesia palacio palazzo chiesa stadio museu estádio zaal schouwburg teatr muzeum teater divadlo театр музей зал
      劇場 剧院 体育馆`,
  },
  latitude: { near: 'location', looks: 'coordinate', names: 'latitude lat breitengrad latitud широта 緯度 纬度' },
  longitude: {
    near: 'location',
    looks: 'coordinate',
    names: 'longitude lng lon long längengrad longitud долгота 経度 经度',
  },
  distance: {
    looks: 'number',
    names: `distance dist away_from radius entfernung distanz strecke distancia distanza distância afstand odległość
      dystans avstånd etäisyys vzdálenost mesafe расстояние 距離 距离 거리 jarak`,
    units: 'km mi miles mile m meters metres км',
  },
  fax: { near: 'phone', looks: 'phone', names: 'fax telefax faks факс 传真' },
  version: {
    near: 'id',
    looks: 'code',
    names: `version ver release revision build edition ausgabe auflage versión edición versione edizione versão
      edição versie wersja wydanie версия издание 版 版本 버전`,
  },
  licence: {
    looks: 'word',
    names: 'licence license lizenz licencia licenza licença licentie licencja лицензия ライセンス 许可证',
    words: 'mit apache gpl lgpl agpl bsd mpl isc cc_by public_domain proprietary',
  },
  rank: {
    near: 'id',
    looks: 'rank',
    names: `rank ranking position pos place placing standing rk index order number platz rang platzierung classement
      puesto posición posizione posição colocação positie miejsce lp poz placering plass sija pořadí helyezés loc
      sıra место місце 順位 排名 名次 순위 peringkat hạng المركز θέση`,
  },
  total: {
    near: 'count amount',
    looks: 'number money',
    names: `total sum overall subtotal tot gesamt summe insgesamt totale totaal razem suma totalt yhteensä celkem
      összesen toplam итого всего 合計 总计 합계`,
  },
  first: { names: 'first earliest erste premier primero primo eerste pierwszy первый' },
  last: {
    names: `last latest recent newest letzte letzter dernier dernière último ultimo laatste ostatni senaste последний
      最新 最終`,
  },
  per: { names: 'per each pro je par por za за' },
  percent: {
    looks: 'percent',
    names: `percent percentage pct share ratio rate prozent anteil quote pourcentage taux porcentaje percentuale
      procent процент доля 割合 率 比例 비율`,
    units: '% pct percent',
  },
  change: {
    near: 'percent',
    looks: 'signed percent',
    names: `change chg delta movement trend growth variation veränderung évolution variación cambio variazione
      variação zmiana изменение 前日比 涨跌幅 등락률`,
  },
  likes: {
    kindOf: 'count',
    near: 'score',
    names: `like favorite favourite fav reaction kudos hearts claps thumbs_up recommendations gefällt_mir j_aime
      me_gusta mi_piace curtidas polubienia beğeni лайки いいね 点赞 赞 좋아요 추천`,
    units: 'likes like reactions favorites kudos',
  },
  dislikes: { kindOf: 'count', near: 'score', names: 'dislike downvote downs thumbs_down' },
  shares: { kindOf: 'count', names: 'shares retweets reposts geteilt partages compartidos репосты 分享' },
  downloads: {
    kindOf: 'count',
    names: 'downloads download_count installs pulls téléchargements descargas pobrania загрузки 下载量',
    units: 'downloads installs',
  },
  followers: {
    kindOf: 'count',
    names: `follower subscribers members fans watchers backers attendees participants users abonnenten mitglieder
      teilnehmer abonnés membres seguidores miembros iscritti volgers подписчики участники フォロワー 粉丝 구독자`,
    units: 'followers subscribers members backers attendees going mitglieder abonnés membres seguidores',
  },
  stars: { kindOf: 'count', near: 'rating likes', looks: 'integer rating', names: 'stars stargazers star_count' },
  forks: { kindOf: 'count', names: 'fork', units: 'forks' },
  posts: {
    kindOf: 'count',
    near: 'comments',
    names: `posts post_count messages beiträge mensajes messaggi mensagens berichten posty inlägg сообщения сообщений
      帖数`,
    units: 'posts messages beiträge mensajes messaggi berichten',
  },
  topics: {
    kindOf: 'count',
    near: 'tags',
    names: 'topics threads themen sujets temas discussioni onderwerpen tematy темы 主题',
    units: 'topics threads themen sujets temas',
  },
  language: {
    looks: 'word abbreviation',
    names: `language lang locale sprache langue idioma lengua lingua taal język språk sprog kieli jazyk nyelv limba
      dil язык мова 言語 语言 언어 bahasa ngôn_ngữ اللغة γλώσσα`,
    words: `english german french spanish italian portuguese dutch russian japanese chinese deutsch englisch français
      anglais español inglés italiano inglese português nederlands polski svenska русский 日本語 中文 python
      javascript typescript java rust php ruby kotlin swift`,
  },
  format: {
    near: 'type',
    looks: 'word abbreviation',
    names: `format file_type filetype binding media_type mime einband reliure formato encuadernación uitvoering
      oprawa формат переплет 形式 格式`,
    words: `pdf docx xlsx csv json xml zip epub html mp3 hardcover hardback paperback ebook kindle audiobook dvd
      blu_ray vinyl cd taschenbuch gebunden broché relié poche tapa_blanda tapa_dura`,
  },
  fileSize: {
    near: 'size',
    looks: 'number',
    names: 'file_size bytes dateigröße taille_du_fichier размер_файла',
    units: 'kb mb gb tb kib mib gib bytes ko mo go кб мб гб',
  },
  gender: {
    looks: 'word',
    names: 'gender sex geschlecht sexe sexo sesso geslacht płeć kön cinsiyet пол 性別 性别 성별',
    words: 'male female men women unisex herren damen männlich weiblich homme femme hombre mujer uomo donna',
  },
  population: {
    kindOf: 'count',
    names: `population pop inhabitants residents einwohner habitants población habitantes popolazione abitanti
      população inwoners ludność invånare nüfus население 人口 인구`,
  },
  temperature: {
    looks: 'number',
    names: 'temperature temp temperatur température temperatura sıcaklık температура 気温 温度 기온',
    units: '°c °f ° ℃',
  },
};
