// Month names and words of relative time, in lower case, in the main European and East Asian languages.
import { byWord } from './words.ts';

const MONTH_NAMES = [
  'january jan januar jänner janvier janv enero ene gennaio gen janeiro januari stycznia styczeń sty ledna ocak tammikuuta января январь янв січня',
  'february feb februar février févr fév febrero febbraio fevereiro fev februari lutego luty lut února şubat helmikuuta февраля февраль фев лютого',
  'march mar märz mär mrz mars marzo março maart mrt marts marca marzec března mart maaliskuuta марта март мар березня',
  'april apr avril avr abril abr aprile kwietnia kwiecień kwi dubna nisan huhtikuuta апреля апрель апр квітня',
  'may mai mayo maggio mag maio mei maj maja května mayıs toukokuuta мая май травня',
  'june jun juni juin junio giugno giu junho czerwca czerwiec cze června haziran kesäkuuta июня июнь июн червня',
  'july jul juli juillet juil julio luglio lug julho lipca lipiec lip července temmuz heinäkuuta июля июль июл липня',
  'august aug août agosto ago augustus augusti sierpnia sierpień sie srpna ağustos elokuuta августа август авг серпня',
  'september sep sept septembre septiembre settembre set setembro września wrzesień wrz září eylül syyskuuta сентября сентябрь сен сент вересня',
  'october oct oktober okt octobre octubre ottobre ott outubro out października październik paź října ekim lokakuuta октября октябрь окт жовтня',
  'november nov novembre noviembre novembro listopada listopad lis listopadu kasım marraskuuta ноября ноябрь ноя нояб листопада',
  'december dec dezember dez décembre déc diciembre dic dicembre dezembro desember grudnia grudzień gru prosince aralık joulukuuta декабря декабрь дек грудня',
];

export const MONTHS: ReadonlyMap<string, number> = new Map(
  MONTH_NAMES.flatMap((names, i) => names.split(' ').map((name): [string, number] => [name, i + 1])),
);

/** Short names that are also common words, as in `5 out of 5`. They count only with a day and a year. */
export const DOUBTFUL_MONTHS = /^(?:ago|set|out|gen|mag|lip|lis|sie|lug|mart|sty)$/;

export const UNITS = byWord({
  second:
    's sec secs second seconds sekunde sekunden seconde secondes segundo segundos secondi seconden sekunder sekund секунд секунды секунду 秒 초',
  minute:
    'm min mins minute minutes minuten minuto minutos minuti minuut minuter minutter minut minuty минут минуты минуту 分 分钟 分鐘 분',
  hour: 'h hr hrs hour hours stunde stunden std heure heures hora horas ora ore uur timme timmar time timer godzin godziny godzinę час часа часов 時間 小时 小時 시간',
  day: 'd day days tag tagen jour jours día días dia dias giorno giorni dag dagen dagar dage dager dzień dni день дня дней 日 天 일',
  week: 'w wk wks week weeks woche wochen semaine semaines semana semanas settimana settimane weken vecka veckor uge uger uke uker tydzień tygodnie tygodni неделю недели недель 週間 周 週 주',
  month:
    'mo mos month months monat monaten mois mes meses mês mese mesi maand maanden månad månader måned måneder miesiąc miesiące miesięcy месяц месяца месяцев ヶ月 か月 カ月 个月 個月 개월 달',
  year: 'y yr yrs year years jahr jahren an ans año años ano anos anno anni jaar år rok lata lat год года лет 年 년',
});
export type Unit = NonNullable<ReturnType<typeof UNITS.get>>;

export const AGO_BEFORE = ['vor', 'il y a', 'hace', 'há'];
export const AGO_AFTER = ['ago', 'fa', 'geleden', 'sedan', 'siden', 'temu', 'atrás', 'назад', '前', '전'];
export const ONE = 'a an one einem einer un une una um uma een en ett'.split(' ');

export const NEAR_DAYS = byWord({
  today: "today heute aujourd'hui aujourd’hui hoy oggi hoje vandaag idag dzisiaj dziś сегодня 今日 今天 오늘",
  yesterday: 'yesterday gestern ayer ieri ontem gisteren igår wczoraj вчера 昨日 昨天 어제',
});

/** Only the abbreviations that mean one offset nearly everywhere: CST, IST and BST do not. */
export const ZONES = byWord({
  Z: 'z utc gmt',
  '+01:00': 'cet mez',
  '+02:00': 'cest mesz',
  '+09:00': 'jst kst',
  '-04:00': 'edt',
  '-05:00': 'est cdt',
  '-06:00': 'mdt',
  '-07:00': 'mst pdt',
  '-08:00': 'pst',
});
