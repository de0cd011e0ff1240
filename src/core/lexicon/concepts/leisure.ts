// What lists of events, sport, broadcasts, journeys, books and recipes hold.
// Written by a model.

export const LEISURE_FIELDS = {
  organizer: {
    kindOf: 'organization',
    names: `organizer organiser promoter presented_by hosted_by organized_by organised_by veranstalter organisateur
      organizador organiza organizzatore organisator organizator arrangör arrangør järjestäjä pořadatel szervező
      düzenleyen организатор організатор 主催 主办方 주최 penyelenggara`,
  },
  artist: {
    kindOf: 'person',
    near: 'author',
    looks: 'name',
    names: `artist performer band act lineup line_up headliner support musician singer composer dj künstler
      interpret mitwirkende komponist artiste interprète compositeur artista intérprete cantante artiest
      wykonawca artysta esiintyjä előadó sanatçı исполнитель артист виконавець アーティスト 歌手 艺术家 가수 아티스트 artis
      ca_sĩ فنان djs support_act`,
  },
  cast: {
    kindOf: 'person',
    near: 'artist',
    looks: 'list person',
    names: `cast actor actress starring darsteller besetzung schauspieler acteurs distribution avec reparto actores
      attori elenco obsada skådespelare hrají szereplők oyuncular актеры в_ролях 出演 キャスト 主演 演员 출연 pemeran
      diễn_viên`,
  },
  director: {
    kindOf: 'person',
    near: 'author',
    names: `director directed_by filmmaker conductor regie regisseur dirigent réalisateur réalisation mise_en_scène
      regia regista diretor direção reżyser reżyseria regissör instruktør ohjaaja režie rendező regizor yönetmen
      режиссер 監督 导演 감독 sutradara đạo_diễn مخرج`,
  },
  speaker: {
    kindOf: 'person',
    near: 'author',
    names: `speaker presenter host moderator teacher instructor lecturer tutor trainer professor referent dozent
      sprecher intervenant animateur formateur enseignant ponente profesor presentador docente relatore palestrante
      spreker docent prowadzący prelegent föreläsare eğitmen спикер ведущий преподаватель 講師 讲师 主讲 강사 redner
      rednerin orateur orador`,
  },
  tickets: {
    kindOf: 'url',
    near: 'fee',
    names: `ticket booking book_now register rsvp reservation karten anmeldung billet billetterie réserver entradas
      boletos reservar biglietti prenota ingressos bilhetes kaarten bilety biljetter billetter liput vstupenky jegyek
      bilet билеты квитки チケット 予約 购票 예매 tiket`,
  },
  ageLimit: {
    near: 'age rating',
    looks: 'code word',
    names: `age_limit age_rating age_restriction ages certificate certification content_rating mpaa pegi esrb fsk usk
      altersfreigabe mindestalter clasificación classificação_indicativa kijkwijzer åldersgräns
      возрастное_ограничение 年齢制限 관람등급 parental_rating maturity_rating 등급`,
    words: 'pg all_ages fsk tous_publics',
  },
  audience: {
    looks: 'word',
    names: `audience target_group suitable_for zielgruppe public público destinatari doelgroep målgrupp аудитория
      対象 대상`,
  },
  channel: {
    near: 'source organization',
    looks: 'name',
    names: `channel network station broadcaster tv platform sender kanal chaîne canal cadena canale emittente
      emissora zender kanał kanava stanice csatorna канал телеканал チャンネル 放送局 频道 채널 saluran kênh قناة`,
  },
  season: {
    looks: 'integer code',
    names: `season staffel saison spielzeit temporada stagione seizoen sezon säsong sæson sesong kausi évad сезон
      シーズン 季 赛季 시즌 musim`,
  },
  episode: {
    looks: 'integer code name',
    names: `episode ep chapter folge kapitel épisode chapitre episodio capítulo puntata episódio aflevering odcinek
      avsnitt afsnit jakso díl rész bölüm серия эпизод выпуск 話 集 회차`,
    units: 'episodes eps folgen épisodes episodios 話 集',
  },
  album: { near: 'title', looks: 'name', names: 'album lp álbum альбом アルバム 专辑 앨범' },
  series: {
    near: 'title category',
    looks: 'name',
    names: `series franchise saga reihe collection colección collana coleção reeks seria cykl серия シリーズ 系列
      丛书 시리즈`,
  },
  platform: {
    looks: 'word',
    names: `platform system os console operating_system plattform plateforme plataforma piattaforma platforma
      платформа 機種 平台 플랫폼`,
    words: 'windows macos linux android ios pc playstation xbox nintendo switch steam',
  },
  isbn: { kindOf: 'id', looks: 'isbn', names: 'isbn isbn_13 isbn_10' },
  pages: {
    kindOf: 'count',
    names: `pages page_count pp seiten seitenzahl umfang páginas pagine bladzijden stron sidor sider sivua stran
      oldal pagini sayfa страниц ページ数 页数 쪽수 halaman`,
    units: 'pages pp seiten páginas págs pagine blz stron sidor стр ページ 页 쪽',
  },
  wordCount: {
    kindOf: 'count',
    names: 'words word_count wörter mots palabras parole слов 文字数 字数',
    units: 'words wörter mots palabras',
  },
  team: {
    kindOf: 'organization',
    near: 'player',
    names: `team club squad side franchise constructor mannschaft verein équipe equipo squadra equipe clube ploeg
      drużyna zespół klub lag hold joukkue tým csapat echipa takım команда клуб チーム クラブ 球队 팀 구단 tim đội
      فريق الفريق ομάδα`,
    words: 'fc united city sc sv afc cf ac real athletic rovers',
  },
  home: {
    kindOf: 'team',
    names: `home home_team hosts team_1 heim heimmannschaft gastgeber domicile local casa mandante thuis gospodarz
      gospodarze hemma hemmalag hjemme koti domácí hazai gazde ev_sahibi хозяева ホーム 主队 홈`,
  },
  away: {
    kindOf: 'team',
    names: `away away_team visitor visiting guest opponent opp versus vs team_2 gast auswärts gegner extérieur
      visiteur adversaire visitante rival ospite trasferta avversario fora uit tegenstander gość goście borta
      bortalag ude vieras hosté vendég oaspeți deplasman гости соперник アウェイ 対戦相手 客队 원정`,
  },
  player: {
    kindOf: 'person',
    names: `player athlete driver rider runner competitor jockey scorer spieler fahrer athlet joueur pilote coureur
      jugador piloto atleta giocatore pilota jogador speler zawodnik gracz spelare spiller pelaaja hráč játékos
      jucător oyuncu игрок спортсмен гравець 選手 球员 선수 pemain cầu_thủ لاعب`,
  },
  coach: {
    kindOf: 'person',
    names: `coach manager referee umpire trainer schiedsrichter entraîneur arbitre entrenador árbitro allenatore
      treinador trener тренер 教练`,
  },
  winner: {
    near: 'team player',
    looks: 'name',
    names: `winner champion laureate sieger gewinner vainqueur gagnant lauréat ganador campeón vincitore vencedor
      winnaar zwycięzca vinnare победитель 優勝 冠军 우승`,
  },
  league: {
    near: 'category',
    looks: 'name',
    names: `league competition tournament championship cup division liga wettbewerb turnier ligue compétition
      championnat competición torneo campeonato campionato competitie rozgrywki sarja soutěž bajnokság lig лига
      турнир чемпионат リーグ 大会 联赛 赛事 리그 giải_đấu`,
  },
  round: {
    looks: 'rank word',
    names: `round matchday gameweek week leg heat lap spieltag runde journée tour jornada ronda giornata turno rodada
      speelronde kolejka omgång kolo forduló hafta тур раунд 節 轮次 라운드`,
  },
  result: {
    near: 'score',
    looks: 'score',
    names: `result score final_score scoreline full_time ft ergebnis endstand spielstand résultat resultado marcador
      risultato placar uitslag wynik resultat tulos výsledek eredmény rezultat scor skor sonuç счет результат рахунок
      結果 スコア 比分 결과 tỷ_số النتيجة`,
  },
  played: {
    kindOf: 'count',
    names: `played games matches games_played matches_played appearances apps gp mp pld pl p g spiele sp joués mj j
      partidos jugados pj giocate pg partite jogos gespeeld mecze m matcher kamper ottelut zápasy o игры и матчи
      試合数 场次 경기수`,
  },
  wins: {
    kindOf: 'count',
    names: `win won w victories siege s gewonnen victoires gagnés g v ganados victorias pg vinte vittorie vitórias
      winst zwycięstwa wygrane z vinster vundne výhry galibiyet победы в 勝 胜 승`,
  },
  draws: {
    kindOf: 'count',
    names: `draw drawn tie tied d t unentschieden u remis nuls n empates empatados e pe pareggi pareggiate gelijk
      remisy r oavgjorda uafgjort remízy beraberlik ничьи н 分 引分 平 무`,
  },
  losses: {
    kindOf: 'count',
    names: `loss losses lost l defeats niederlagen n verloren défaites perdus p d perdidos derrotas pp perse
      sconfitte verlies porażki przegrane förluster tabte prohry mağlubiyet поражения п 敗 負 负 패`,
  },
  goals: {
    kindOf: 'count',
    near: 'score',
    looks: 'integer score',
    names: `goal goals_for goals_scored scored gf f runs tore buts bp goles goles_a_favor gol reti gols doelpunten
      bramki mål maalit góly голы мячи забито 得点 进球 득점`,
  },
  goalsAgainst: {
    kindOf: 'count',
    near: 'goals',
    names: `goals_against conceded against ga gegentore bc buts_contre goles_en_contra gc subiti gs sofridos tegen
      stracone пропущено 失点 失球 실점`,
  },
  difference: {
    near: 'change goals',
    looks: 'signed integer',
    names: `difference goal_difference diff gd margin gap behind differenz tordifferenz td rückstand différence écart
      diferencia dif dg differenza dr distacco saldo sg doelsaldo różnica målskillnad averaj разница 得失点差 净胜球
      득실차`,
  },
  assists: {
    kindOf: 'count',
    names: 'assist ast vorlagen passes_décisives asistencias assistências asysty передачи 助攻 도움',
  },
  odds: { looks: 'number', names: 'odds quote cote cuota quota kurs коэффициент オッズ 赔率' },
  attendance: {
    kindOf: 'count',
    names: `attendance att crowd spectators zuschauer affluence spectateurs asistencia spettatori toeschouwers widzów
      publik зрители 観客 观众 관중`,
  },
  departure: {
    kindOf: 'time',
    near: 'start origin',
    looks: 'time name',
    names: `departure depart departs departing dep leaves std etd abfahrt abflug ab départ salida partenza partida
      saída vertrek odjazd odlot avgång afgang avgang lähtö odjezd indulás plecare kalkış отправление вылет
      відправлення 出発 発 出发 출발 keberangkatan khởi_hành المغادرة αναχώρηση`,
  },
  arrival: {
    kindOf: 'time',
    near: 'end destination',
    looks: 'time name',
    names: `arrival arrive arrives arriving arr sta eta ankunft arrivée llegada arrivo chegada aankomst przyjazd
      przylot ankomst saapuminen příjezd érkezés sosire varış прибытие прилет прибуття 到着 着 到达 도착 kedatangan
      الوصول άφιξη`,
  },
  expected: {
    kindOf: 'time',
    near: 'status',
    names: `expected estimated actual delay delayed erwartet voraussichtlich verspätung prévu retard estimada retraso
      previsto ritardo atraso vertraging opóźnienie задержка 遅れ`,
  },
  scheduled: {
    kindOf: 'time',
    near: 'departure',
    names: 'scheduled sched planned geplant planmäßig programmé programada gepland planowo по_расписанию 定刻',
  },
  destination: {
    kindOf: 'location',
    names: `destination dest to towards direction bound_for terminus headsign ziel nach richtung vers destino hacia
      destinazione bestemming naar richting kierunek dokąd cel till mot määränpää cíl směr destinație куда
      направление назначение 行先 行き先 目的地 终点 도착지 tujuan điểm_đến الوجهة προορισμός`,
  },
  stop: {
    kindOf: 'location',
    names: `stop station airport port via calling_at haltestelle bahnhof flughafen über arrêt gare aéroport parada
      estación aeropuerto fermata stazione aeroporto estação halte przystanek stacja hållplats pysäkki zastávka durak
      остановка станция метро 駅 最寄駅 车站 정류장 역`,
  },
  stops: {
    kindOf: 'count',
    names: `stops changes transfers layovers umstiege correspondances escales escalas transbordos cambi scali
      overstappen przesiadki пересадки 乗換`,
    units: 'stop stops changes umstiege escales escalas',
  },
  line: {
    kindOf: 'id',
    looks: 'code word',
    names: `line route service train bus flight flight_number flight_no train_number linie zug flug flugnummer ligne
      vol línea vuelo tren linea volo treno linha voo lijn vlucht trein linia pociąg lot linje tåg flyg linka spoj
      járat hat sefer uçuş маршрут рейс поезд 便名 路線 列車 航班 车次 노선 편명 رحلة`,
  },
  carrier: {
    kindOf: 'organization',
    names: `carrier airline operator operated_by fluggesellschaft betreiber compagnie transporteur aerolínea compañía
      compagnia vettore companhia maatschappij vervoerder przewoźnik flygbolag dopravce havayolu авиакомпания
      перевозчик 航空会社 航空公司 항공사 maskapai`,
  },
  gate: {
    looks: 'code integer',
    names: `gate platform plat track terminal bay stand gleis steig bahnsteig flugsteig voie quai porte andén vía
      puerta binario uscita portão spoor perron peron tor spår laituri nástupiště vágány kapı путь платформа выход
      терминал 番線 のりば 搭乗口 站台 登机口 탑승구`,
  },
  ingredients: {
    near: 'features',
    looks: 'list text',
    names: `allergen allergene
      ingredient zutaten ingrédients ingredientes ingredienti ingrediënten składniki ingredienser ainekset
      suroviny hozzávalók ingrediente malzemeler ингредиенты інгредієнти 材料 食材 재료 bahan nguyên_liệu المكونات
      υλικά`,
  },
  prepTime: {
    kindOf: 'duration',
    names: `prep prep_time preparation preparation_time ready_in total_time zubereitungszeit arbeitszeit zubereitung
      préparation preparación preparazione preparo bereidingstijd przygotowanie tillagningstid valmistusaika hazırlık
      приготовления 調理時間 조리시간`,
  },
  cookTime: {
    kindOf: 'duration',
    names: `cook cook_time cooking cooking_time baking_time kochzeit backzeit cuisson cocción cottura cozimento
      kooktijd pişirme`,
  },
  servings: {
    kindOf: 'count',
    names: `serving serves yield portion makes portionen personen parts personnes raciones porciones comensales
      porzioni dosi porções rendimento porties porcje portioner annosta porce adag porsiyon порции 人分 人份 인분
      porsi`,
    units: `servings portions portionen personen personnes raciones porciones porzioni porções porties porcje
      portioner порций 人分 인분`,
  },
  calories: {
    looks: 'number',
    names: `calorie kcal cal energy kalorien brennwert calorías calorias calorieën kalorie kalorier kalori калории
      калорийность カロリー 热量 칼로리`,
    units: 'kcal cal cals calories kj ккал',
  },
  nutrient: {
    near: 'weight',
    looks: 'number',
    names: `protein fat carbs carbohydrates sugar fibre fiber salt sodium eiweiß fett kohlenhydrate protéines lipides
      glucides proteínas grasas białko белки жиры углеводы`,
  },
  difficulty: {
    looks: 'word',
    names: `difficulty skill_level level effort schwierigkeit schwierigkeitsgrad difficulté dificultad difficoltà
      dificuldade moeilijkheid trudność svårighetsgrad obtížnost zorluk сложность 難易度 难度 난이도`,
    words: `easy medium hard beginner intermediate advanced einfach simpel leicht mittel schwer facile moyen
      difficile fácil difícil makkelijk łatwy легко`,
  },
  cuisine: {
    kindOf: 'category',
    names: 'cuisine food_type diet küche cocina cucina cozinha culinária keuken kuchnia kök mutfak кухня 料理 菜系',
    words: `italian mexican indian chinese japanese thai french mediterranean asian vegan vegetarian pizza sushi
      seafood`,
  },
  alcohol: { near: 'percent', names: 'alcohol abv alc alkohol alcool graduación gradazione крепость 度数' },
};
