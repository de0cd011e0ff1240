// What courts, councils, tenders, registers and journals list.
// Written by a model.

export const PUBLIC_FIELDS = {
  parties: {
    near: 'title case',
    looks: 'parties name',
    names: `parties case_name case_title caption case_caption style style_of_cause short_title parteien beteiligte
      partes parti partijen strony taraflar стороны 事件名 当事人 사건명`,
  },
  plaintiff: {
    kindOf: 'person',
    near: 'parties',
    looks: 'name',
    names: `plaintiff appellant petitioner claimant complainant kläger demandeur requérant demandante recurrente
      ricorrente recorrente eiser powód истец 原告 원고`,
  },
  defendant: {
    kindOf: 'person',
    near: 'parties',
    looks: 'name',
    names: `defendant appellee respondent accused beklagter défendeur demandado resistente réu recorrido gedaagde
      pozwany ответчик 被告 피고`,
  },
  docket: {
    kindOf: 'id',
    looks: 'docket code',
    names: `docket docket_number docket_no dkt case_number case_no case_num case_id cause_number appeal_number
      appeal_no file_number file_no index_number aktenzeichen az geschäftszahl geschäftsnummer numéro_de_pourvoi
      pourvoi rg dossier expediente número_de_recurso ricorso número_do_processo zaaknummer sygnatura_akt sygn
      målnummer sagsnummer saksnummer diarienummer spisová_značka ügyszám dosar esas_no номер_дела номер_справи
      事件番号 案号 사건번호 nomor_perkara`,
  },
  citation: {
    near: 'docket id',
    looks: 'citation',
    names: 'citation cite neutral_citation reporter_citation ecli fundstelle zitierung cita citazione vindplaats',
  },
  court: {
    kindOf: 'organization',
    names: `court tribunal jurisdiction lower_court trial_court appeal_from chamber bench gericht spruchkörper senat
      kammer cour juridiction juzgado órgano_judicial corte tribunale vara rechtbank instantie sąd domstol
      tuomioistuin soud bíróság instanța mahkeme суд 裁判所 法院 법원 pengadilan tòa_án محكمة`,
    words: 'court tribunal circuit gericht amtsgericht landgericht oberlandesgericht cour juzgado corte rechtbank',
  },
  judge: {
    kindOf: 'person',
    near: 'author',
    names: `judge justice panel magistrate coram opinion_by authoring_judge rapporteur richter berichterstatter juge
      juez ponente magistrado giudice relatore juiz relator rechter sędzia domare soudce hakim судья суддя 裁判官
      法官 판사 قاضي`,
    words: 'justice judge hon per_curiam',
  },
  lawyer: {
    kindOf: 'person',
    names: `lawyer attorney counsel solicitor barrister advocate anwalt rechtsanwalt avocat abogado avvocato advogado
      advocaat adwokat адвокат 弁護士 律师 변호사`,
  },
  decided: {
    kindOf: 'date',
    near: 'posted',
    names: `decided decision_date judgment_date opinion_date delivered handed_down rendered adopted signed
      entscheidungsdatum urteilsdatum verkündet prononcé julgamento uitspraakdatum 判決日 裁判日期 선고일`,
  },
  argued: {
    kindOf: 'date',
    names: `argued heard argument hearing_date argument_date verhandlung audience audiencia udienza audiência zitting
      rozprawa`,
  },
  outcome: {
    near: 'status result',
    looks: 'word text',
    names: `outcome disposition decision ruling verdict holding action action_taken mandate tenor ausgang dispositif
      solution fallo esito decisão beslissing rozstrzygnięcie 主文`,
    words: 'affirmed reversed remanded vacated dismissed denied granted allowed upheld quashed rejet cassation',
  },
  committee: {
    kindOf: 'organization',
    near: 'meeting',
    names: `committee board commission council body meeting_body subcommittee gremium ausschuss rat comité conseil
      comisión consejo commissione consiglio comissão conselho commissie raad komisja rada nämnd utskott udvalg
      utvalg lautakunta výbor bizottság комитет комиссия 委員会 委员会 위원회`,
    words: 'committee board commission council subcommittee ausschuss comité comisión commissie',
  },
  agenda: {
    kindOf: 'file',
    names: `agenda agenda_packet packet tagesordnung einladung ordre_du_jour orden_del_día ordine_del_giorno pauta
      porządek_obrad dagordning kallelse dagsorden esityslista gündem повестка 議題 议程 안건`,
  },
  minutes: {
    kindOf: 'file',
    near: 'duration',
    names: `minutes transcript proceedings protokoll niederschrift procès_verbal compte_rendu acta verbale ata
      notulen verslag protokół referat pöytäkirja zápis jegyzőkönyv tutanak протокол 議事録 会议纪要 회의록`,
  },
  sponsor: {
    kindOf: 'person',
    near: 'author organization',
    looks: 'name',
    names: `sponsor proposer introduced_by mover funder antragsteller proponente indiener wnioskodawca инициатор
      提出者 발의자`,
  },
  party: {
    kindOf: 'organization',
    looks: 'word abbreviation',
    names: `party political_party caucus faction partei fraktion parti partido partito partij partia puolue strana
      párt партия фракция 政党 会派 정당 partai حزب`,
    words: 'democrat democratic republican labour conservative liberal independent green cdu spd fdp grüne psoe',
  },
  authority: {
    kindOf: 'organization',
    names: `authority agency buyer purchaser contracting_authority procuring_entity issuer ministry regulator behörde
      auftraggeber vergabestelle acheteur pouvoir_adjudicateur ministère órgano_de_contratación comprador
      stazione_appaltante amministrazione órgão aanbestedende_dienst opdrachtgever zamawiający upphandlare myndighet
      ordregiver zadavatel ajánlatkérő idare заказчик замовник 発注機関 采购人 招标人 발주기관 instansi`,
  },
  contractor: {
    kindOf: 'organization',
    near: 'seller winner',
    names: `contractor awardee recipient beneficiary grantee awarded_to auftragnehmer titulaire attributaire
      adjudicatario aggiudicatario contratada wykonawca leverantör подрядчик 落札者 中标人`,
  },
  budget: {
    kindOf: 'amount',
    names: `budget estimated_value contract_value award_amount funding raised goal auftragswert fördersumme
      presupuesto base_d_asta orçamento valor_estimado begroting budżet bütçe бюджет нмцк 予算 预算 예산 pagu`,
  },
  procedure: {
    near: 'type',
    looks: 'word',
    names: `procedure procedure_type method verfahren verfahrensart vergabeart procédure procedimiento procedura
      modalidade tryb förfarande способ_закупки`,
  },
  journal: {
    near: 'source publisher',
    looks: 'name',
    names: `journal periodical magazine conference container_title published_in zeitschrift revue revista
      rivista periódico tijdschrift czasopismo tidskrift časopis folyóirat dergi журнал 雑誌 掲載誌 期刊 학술지
      jurnal مجلة`,
    words: 'journal proceedings transactions letters annals review bulletin zeitschrift revue revista',
  },
  doi: { kindOf: 'id', looks: 'doi', names: 'doi' },
  paperId: {
    kindOf: 'id',
    names: 'arxiv arxiv_id pmid pmcid issn orcid eprint drucksache drucksachennummer paper_number report_number',
  },
  issue: {
    near: 'version',
    looks: 'integer code',
    names: 'issue vol volume heft band jahrgang tome tomo fascicolo zeszyt выпуск том 巻 号 卷 期',
  },
  citations: {
    kindOf: 'count',
    names: `citations cited cited_by times_cited citation_count zitationen zitiert_von cité_par citas citado_por
      citazioni citações cytowania цитирования 被引用 被引 인용`,
    units: 'citations',
  },
  university: {
    kindOf: 'organization',
    names: `university college school institution affiliation universität hochschule schule université école
      universidad escuela università scuola universidade escola universiteit uczelnia szkoła universitet yliopisto
      üniversite университет вуз 大学 学校 대학 학교 جامعة`,
  },
  credits: {
    kindOf: 'count',
    names: 'credit ects credit_hours leistungspunkte crédits créditos crediti cfu studiepunten 単位 学分 학점',
    units: 'ects credits cp cfu',
  },
  severity: {
    near: 'status',
    looks: 'word',
    names: `severity priority risk urgency cvss magnitude schweregrad priorität gravité priorité gravedad prioridad
      приоритет 重要度`,
    words: 'critical high medium moderate low',
  },
};
