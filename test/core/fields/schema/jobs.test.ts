import { extractFixture } from '../../../support/extract.ts';

const text = { type: 'string' };
const schema = {
  type: 'object',
  required: ['job_title', 'companyName'],
  properties: {
    job_title: text,
    companyName: text,
    lieu: text,
    salary: { type: 'number' },
    employment_type: text,
    posted: { type: 'string', format: 'date' },
    apply_url: { type: 'string', format: 'uri' },
    deadline: { type: 'string', format: 'date' },
    contact_email: text,
  },
};

const FIRST_AND_THIRD = {
  en: [
    ['Backend Engineer', 'Harbour Labs', 'Bristol', 52000, 'Full-time'],
    ['Payroll Administrator', 'Finch & Moss', 'York', 41000, 'Part-time'],
  ],
  de: [
    ['Softwareentwickler (m/w/d)', 'Nordlicht GmbH', 'Hamburg', 52000, 'Vollzeit'],
    ['Bilanzbuchhalter (m/w/d)', 'Weber & Söhne KG', 'Köln', 41000, 'Teilzeit'],
  ],
  fr: [
    ['Développeur web H/F', 'Atelier Numérique', 'Lyon', 52000, 'CDI'],
    ['Chef de chantier H/F', 'Bâtisseurs du Nord', 'Lille', 41000, 'CDD'],
  ],
};

test.each(['en-cards', 'en-table', 'de-labels', 'de-utility-classes', 'fr-lines', 'fr-microdata'])(
  'one job schema gives the same columns on %s',
  (board) => {
    const { regions, warnings } = extractFixture(`jobs/${board}`, { url: 'https://jobs.test/', schema });
    const data = regions.flatMap(({ records }) => records.map((record) => record.data));
    const [first, third] = FIRST_AND_THIRD[board.slice(0, 2)];
    expect([data[0], data[2]].map(Object.values)).toEqual([
      [...first, '2026-03-14', 'https://jobs.test/jobs/1', null, null],
      [...third, '2026-03-11', 'https://jobs.test/jobs/3', null, null],
    ]);
    expect(data.map(Object.keys)).toEqual(Array(5).fill(Object.keys(schema.properties)));
    expect(warnings).toEqual([
      { code: 'columns-unmatched', message: expect.stringMatching(/"deadline".*"contact_email"/) },
    ]);
  },
);
