// What lists of jobs, homes, lodgings and vehicles hold.
// Written by a model.

export const WORK_FIELDS = {
  salary: {
    kindOf: 'price',
    classes: 'salary',
    names: `salaries pay wage compensation remuneration gehalt lohn vergütung verdienst salaire rémunération salario
      sueldo stipendio retribuzione salaris loon lön løn palkka wynagrodzenie plat зарплата 給与 給料 年収 薪资 工资
      급여 연봉 pay_range pay_rate hourly_rate day_rate stipend ctc ote entgelt bezahlung besoldung stundenlohn
      remuneración retribución ral stipendi remuneração vergoeding pensja zarobki stawka lønn mzda fizetés bér
      salariu maaş оклад заработная_плата доход 月給 時給 報酬 月薪 薪酬 待遇 월급 시급 gaji lương mức_lương راتب
      الراتب μισθός`,
    units: '/hr /hour /h /yr /year pa per_hour per_year per_annum an_hour a_year /jahr /an brut brutto k€',
  },
  employer: {
    kindOf: 'organization',
    names: `employer hiring_organization hiring_company arbeitgeber employeur recruteur empleador datore_di_lavoro
      empregador werkgever pracodawca arbetsgivare arbejdsgiver arbeidsgiver työnantaja zaměstnavatel munkáltató
      angajator işveren работодатель роботодавець 雇主`,
  },
  experience: {
    looks: 'word number',
    names: `experience exp seniority level career_level grade erfahrung berufserfahrung karrierestufe expérience
      niveau experiencia nivel esperienza livello experiência nível ervaring doświadczenie poziom erfarenhet kokemus
      praxe tapasztalat deneyim опыт досвід 経験 经验 경력 pengalaman kinh_nghiệm خبرة`,
    words: `junior senior mid_level entry_level graduate lead principal berufseinsteiger berufserfahrene débutant
      confirmé pleno`,
  },
  education: {
    looks: 'word',
    names: `education degree qualification diploma bildung abschluss ausbildung diplôme études formación estudios
      titolo_di_studio escolaridade opleidingsniveau wykształcenie utbildning koulutus vzdělání eğitim образование
      学歴 学历 학력 pendidikan`,
    words: `bachelor master phd doctorate mba bsc msc high_school abitur bac licenciatura laurea hbo mbo 本科 硕士
      大专 大卒`,
  },
  requirements: {
    near: 'body tags',
    looks: 'list text',
    names: `requirement skills qualifications competencies anforderungen kenntnisse compétences profil requisitos
      habilidades requisiti competenze vereisten wymagania krav требования навыки 応募資格 スキル 要求 자격요건`,
  },
  benefits: {
    near: 'features',
    looks: 'list text',
    names: `benefit perks vorteile avantages beneficios benefícios arbeidsvoorwaarden benefity förmåner 福利厚生 福利
      복리후생`,
  },
  apply: {
    kindOf: 'url',
    names: `apply application apply_now bewerben bewerbung postuler candidature inscribirse postular candidati
      candidatar solliciteren aplikuj ansök откликнуться 応募 申请 지원`,
  },
  rent: {
    kindOf: 'price',
    names: `rent rental monthly_rent pcm miete kaltmiete warmmiete nettokaltmiete mietpreis loyer alquiler renta
      arriendo affitto canone aluguel renda huur huurprijs czynsz najem hyra husleje leie vuokra nájem nájemné
      bérleti_díj chirie kira аренда оренда 賃料 家賃 租金 월세 sewa إيجار ενοίκιο cold_rent warm_rent net_rent
      base_rent gross_rent total_rent`,
    units: 'pcm pw per_week per_month /week /wk /night per_night',
  },
  deposit: {
    near: 'price',
    looks: 'money',
    names: `deposit bond down_payment kaution anzahlung dépôt_de_garantie caution apport fianza depósito cauzione
      anticipo caução borg kaucja deposition depositum kauce depozito залог 敷金 礼金 押金 首付 보증금`,
  },
  serviceCharge: {
    near: 'price rent',
    looks: 'money',
    names: `service_charge hoa hoa_fee maintenance ground_rent utilities commission nebenkosten hausgeld
      betriebskosten heizkosten provision charges honoraires gastos_de_comunidad expensas spese_condominiali
      condomínio iptu servicekosten månadsavgift fellesutgifter vastike aidat коммунальные 管理費 共益費 物业费
      관리비 heating_costs running_costs building_fees condo_fee additional_costs`,
  },
  plotArea: {
    kindOf: 'area',
    names: `plot lot_size lot_area land_area land_size plot_size acreage grundstück grundstücksfläche terrain parcela
      terreno perceel działka tomt tomtarea grund tontti pozemek telek arsa участок 土地面積 대지면적 luas_tanah`,
    units: 'acres acre ha hectares сот соток',
  },
  floor: {
    looks: 'rank word',
    names: `floor storey etage geschoss stockwerk étage planta piano andar verdieping piętro våning etasje kerros
      patro podlaží emelet etaj kat этаж поверх 階 所在階 楼层 층 lantai tầng طابق`,
    units: 'floor og etage étage planta piano andar piętro этаж 階 층',
  },
  parking: {
    looks: 'integer word',
    names: `parking garage car_spaces carport stellplatz stationnement aparcamiento garaje estacionamiento cochera
      posto_auto vagas garagem parkeren parkering otopark парковка 駐車場 车位 주차`,
    units: 'parking garage cars vaga vagas',
  },
  built: {
    kindOf: 'year',
    names: `built year_built construction_year build_year baujahr année_de_construction año_de_construcción
      antigüedad anno_di_costruzione bouwjaar rok_budowy byggår byggeår rakennusvuosi год_постройки 築年 築年数 建成`,
  },
  propertyType: {
    kindOf: 'type',
    names: `property_type home_type house_type building_type objektart immobilienart objekttyp type_de_bien
      tipo_de_inmueble tipo_de_imóvel woningtype bostadstyp boligtype 物件種別`,
    words: `house apartment flat studio condo townhouse detached semi_detached terraced bungalow villa duplex
      penthouse wohnung haus einfamilienhaus reihenhaus appartement maison piso casa chalet ático apartamento
      appartamento mieszkanie lägenhet квартира マンション`,
  },
  energyRating: {
    near: 'rating',
    looks: 'abbreviation',
    names: `energy_rating energy_class energy_label epc ber energieklasse energieeffizienzklasse dpe classe_énergie
      certificado_energético classe_energetica energielabel energiklass energimærke`,
  },
  agent: {
    kindOf: 'organization',
    near: 'seller person',
    names: `agent agency estate_agent realtor broker brokerage landlord advertiser listed_by marketed_by makler
      vermieter agence inmobiliaria anunciante agenzia imobiliária corretor makelaar biuro mäklare mægler megler
      välittäjä emlakçı агентство риелтор 不動産会社 中介 중개사`,
  },
  capacity: {
    kindOf: 'count',
    names: `capacity guests sleeps seats places persons occupancy spots plätze personen gäste sitze plazas personas
      huéspedes posti ospiti lugares zitplaatsen miejsca platser мест 定員 정원`,
    units: 'guests seats people persons personen plätze sitze places personnes plazas personas posti',
  },
  mileage: {
    near: 'distance',
    looks: 'number',
    names: `mileage odometer miles km kms kilometers kilometres kilometerstand laufleistung kilometer kilométrage
      kilometraje kilómetros chilometraggio chilometri quilometragem quilómetros tellerstand przebieg miltal
      mätarställning mittarilukema najeto tachometr futásteljesítmény rulaj kilometre пробег пробіг 走行距離 里程
      주행거리 jarak_tempuh`,
    units: 'km kms miles mi mil tkm k_miles км тыс_км 万km 万公里 公里',
  },
  registration: {
    kindOf: 'date',
    near: 'year',
    looks: 'year date',
    names: `first_registration registered reg model_year erstzulassung ez mise_en_circulation matriculación
      immatricolazione rok_produkcji rocznik årsmodell modellår årgang vuosimalli rok_výroby évjárat год_выпуска 年式
      上牌 연식`,
  },
  fuel: {
    looks: 'word',
    names: `fuel fuel_type kraftstoff kraftstoffart treibstoff carburant énergie combustible carburante alimentazione
      combustível brandstof paliwo bränsle drivmedel brændstof drivstoff polttoaine palivo üzemanyag combustibil
      yakıt топливо паливо 燃料 연료 bahan_bakar nhiên_liệu الوقود καύσιμο`,
    words: `petrol gasoline gas diesel electric hybrid plug_in lpg cng benzin elektro essence gazole électrique
      hybride gasolina eléctrico híbrido benzina elettrica ibrida gpl metano flex benzine elektrisch benzyna bensin
      bensiini nafta dízel dizel бензин дизель гибрид ガソリン ハイブリッド 汽油 가솔린 디젤`,
  },
  gearbox: {
    looks: 'word',
    names: `gearbox transmission gear trans getriebe schaltung boîte boîte_de_vitesses cambio transmisión caja
      trasmissione câmbio transmissie versnellingsbak skrzynia skrzynia_biegów växellåda girkasse vaihteisto
      převodovka váltó cutie_de_viteze vites коробка кпп ミッション 变速箱 변속기 transmisi hộp_số`,
    words: `manual automatic cvt dsg semi_automatic automatik schaltgetriebe manuell manuelle automatique automático
      automática manuale automatico automaat handgeschakeld manualna automatyczna automat otomatik механика автомат
      акпп мкпп 自动 手动 오토`,
  },
  engine: {
    near: 'power volume',
    looks: 'number word',
    names: `engine motor engine_size displacement cc cylinders hubraum moteur motorisation cylindrée cilindrada
      motore cilindrata silnik moottori двигатель двигун 排気量 エンジン 排量 发动机 배기량 mesin`,
    units: 'cc ccm cm3 cyl',
  },
  power: {
    looks: 'number',
    names: `power horsepower hp bhp kw ps output wattage leistung puissance potencia potenza potência vermogen moc
      effekt teho výkon teljesítmény putere güç мощность потужність 馬力 出力 功率 출력`,
    units: 'hp bhp ps kw cv ch pk hk w watt лс',
  },
  drive: {
    looks: 'word abbreviation',
    names: 'drive drivetrain antrieb tracción trazione tração aandrijving napęd drivning привод 駆動 驱动',
    words: 'awd fwd rwd allrad frontantrieb',
  },
  bodyType: {
    kindOf: 'type',
    names: `body_type body_style karosserie fahrzeugtyp carrosserie carrocería carrozzeria carroceria nadwozie kaross
      kasa кузов ボディタイプ`,
    words: `sedan saloon hatchback suv estate wagon coupe convertible pickup minivan mpv limousine kombi cabrio
      kleinwagen berline break berlina седан`,
  },
  doors: {
    kindOf: 'count',
    near: 'start',
    looks: 'integer time',
    names: 'door doors_open türen einlass portes puertas porte portas deuren drzwi dörrar двери 開場',
    units: 'door doors dr türen portes puertas porte portas',
  },
  consumption: {
    looks: 'number',
    names: `consumption fuel_economy mpg emissions co2 verbrauch consommation consumo verbruik spalanie förbrukning
      расход 燃費 油耗 연비`,
    units: 'mpg l/100km l/100 kwh/100km km/l g/km',
  },
  vin: { kindOf: 'id', looks: 'vin', names: 'vin chassis chassis_number fahrgestellnummer bastidor telaio 車台番号' },
  plate: {
    kindOf: 'id',
    names: `plate license_plate number_plate kennzeichen immatriculation matrícula targa placa kenteken regnr plaka
      госномер`,
  },
};
