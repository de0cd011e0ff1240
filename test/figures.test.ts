// The layouts of the Skoga paper's figures, each on an invented page, with the shipped weights.
import { extractFixture } from './support/extract.ts';

/** Each region's texts. A note with no text, such as a rule between records, is left out. */
const regionsOf = (name) =>
  extractFixture(`figures/${name}`).regions.map(({ layout, notes, records }) => ({
    layout,
    notes: notes.map(({ text }) => text).filter(Boolean),
    records: records.map(({ text }) => text),
  }));

test('Figure 1a: each row of a table is a record, and its header row is a note', () => {
  expect(regionsOf('flat-table')).toEqual([
    {
      layout: 'flat',
      notes: ['Code Course'],
      records: [
        'W101\nHand tools for beginners\nMondays, 18:30\nSharpen a chisel and cut your first joints.',
        'W204\nGreen wood chairs\nSaturdays, 10:00\nFrom a log to a ladder-back in eight weeks. Waiting list',
        'P110\nThrowing on the wheel\nTuesdays, 19:00\nBowls and mugs, with clay and firing included.',
        'B150\nBookbinding\nWednesdays, 18:00\nSew and case three notebooks.',
        'M120\nBicycle repair\nThursdays, 18:30\nBring your own bicycle and ride it home. Waiting list',
        'T130\nWeaving on a table loom\nFridays, 14:00\nPlan a warp and finish a scarf.',
      ],
    },
  ]);
});

test('Figure 1b: each cell of a grid is a record, in the short last row too', () => {
  expect(regionsOf('nested-grid')).toEqual([
    {
      layout: 'nested',
      notes: [],
      records: [
        'Scarlet runner bean\n£2.95',
        'Golden beetroot\n£1.80',
        'Black kale\n£2.10',
        'Winter radish\n£1.65',
        'Striped courgette\n£2.75',
        'Sugar snap pea\n£2.40',
        'Bronze fennel\n£1.95',
        'Cherry tomato\n£3.20',
      ],
    },
  ]);
});

test('Figure 2a: a record is two, three or four rows between rules', () => {
  expect(regionsOf('multi-part-rows')).toEqual([
    {
      layout: 'multi-part',
      notes: [],
      records: [
        'Heron Marsh circuit\nSunday 3 May 9 km\nLevel paths and two bird hides. Meet at the sluice.',
        'The old tramway\nSaturday 9 May 14 km',
        'Cold Knap ridge\nSunday 17 May 21 km\nA steep start, then open moor all day.\nDogs must stay on a lead during lambing.',
        'Three mills\nSaturday 23 May 11 km\nAlong the river, with lunch at the last mill.',
        'Bluebell woods\nMonday 25 May 6 km',
        'Lighthouse and back\nSunday 31 May 17 km\nOut by the cliffs and home along the sands.',
      ],
    },
  ]);
});

describe('Figure 2b: rows of pictures, titles and prices', () => {
  test('are assembled by column', () => {
    expect(regionsOf('intertwined-rows')).toEqual([
      {
        layout: 'intertwined',
        notes: [],
        records: [
          'Brass desk lamp $84.00',
          'Paper floor lamp $59.00',
          'Enamel pendant $72.00',
          'Oak bedside lamp $46.00',
          'Harbour wall light $95.00',
          'Glass globe $38.00',
          'Clamp spotlight $27.00',
          'Linen drum shade $33.00',
          'Storm lantern $41.00',
        ],
      },
    ]);
  });

  test('give each record its own three cells', () => {
    const rows = '/html[1]/body[1]/div[2]/table[1]/tbody[1]';
    expect(extractFixture('figures/intertwined-rows').regions[0].records[4].xpaths).toEqual([
      `${rows}/tr[4]/td[2]`,
      `${rows}/tr[5]/td[2]`,
      `${rows}/tr[6]/td[2]`,
    ]);
  });
});

test('Figure 8: each publication is a record, and the years above them are notes', () => {
  expect(regionsOf('year-headings')).toEqual([
    {
      layout: 'flat',
      notes: ['2024', '2023', '2021'],
      records: [
        'I. Varga and T. Oyelaran. Salt marsh creeks after a storm surge. Estuary Letters 12.',
        'I. Varga. A cheap logger for tidal mud. Field Methods 7. [data]',
        'M. Roux, I. Varga and P. Anand. Eelgrass slows the ebb. Coastal Notes 31.',
        'T. Oyelaran and I. Varga. Where the dredged sand goes. Harbour Studies 4.',
        'I. Varga and S. Lindqvist. Forty years of a moving spit. Coastal Notes 28. [data]',
        'P. Anand and I. Varga. Counting burrows from a kite. Field Methods 4.',
        'I. Varga. Ripples as a record of wind. Estuary Letters 9.',
        'S. Lindqvist, M. Roux and I. Varga. Ice and the winter shoreline. Northern Shores 15.',
      ],
    },
  ]);
});
