# Coated and bonded abrasives. Sizes with no unit are inches.
scope: [ABRASIVE]

definitions:
  grit: '16|24|30|36|40|46|50|54|60|80|90|100|120|150|180|220|240|280|320|360|400|500|600|800|1000|1200|1500|2000|2500|3000'
  grit_word: 'GRIT|[PZAC]?(?:%{grit})(?:X|GRIT|GRT|GR|G)|P(?:%{grit})'
  abrasive_inches: '(?:(?:\d\d?-)?\d\d?/\d\d?|\d\d?(?:\.\d+)?|\.\d+)(?:"|IN|INCH)?|[\d.]+MM'
  arbor: '(?:5/8|1/2|3/8|1/4)"?-\d\d|M1[04]'

categories:
  ABRASIVE:
    names:
      - FLAP|SANDING|GRINDING|CUTOFF|CUTTING|ABRASIVE|FIBER|FIBRE|PSA|CONDITIONING|GRIND DISC|DISCS|DISK|WHEEL|WHEELS|WHL
      - CUT OFF WHEEL|WHEELS|WHL|DISC
      - SANDING|ABRASIVE BELT|BELTS|SHEET|SHEETS|ROLL|SPONGE|SLEEVE|CLOTH|PAPER
      - SANDPAPER
      - SAND|EMERY PAPER|CLOTH
      - SPIRAL BAND|BANDS
      - MOUNTED POINT|POINTS
      - CARTRIDGE ROLL|ROLLS
    hints:
      - {words: [DISC|DISCS|WHEEL|WHL|BELT|SHEET|SHEETS|ROLL|PAD|BAND], needs: ['%{grit_word}', 'GRIT|X|.*\d(?:"|IN)']}
      - {needs: ['GRIT|(?:%{grit})-?GRIT', 'P?(?:%{grit})(?:-?GRIT)?'], max_words: 14, unless: [SOAP, CLEANER, TAPE]}
      - {needs: ['[ZAC]?(?:%{grit})X', '\d\d?(?:-\d)?/\d\d?(?:-\d\d)?"?', X], max_words: 12}
    unless: ["%{collections}", HOLDER|MANDREL|ADAPTER|GRINDER|SANDER|DRESSER|GUARD|BACKUP|BACKING|DVD|CD|RW|ZOOM|LENS]

vocabulary: [GRIT, TYPE, ARBOR]

replacements:
  DISC: [DISCS, DISK, DISKS]
  WHEEL: [WHL, WHEELS]
  BELT: [BELTS]
  SHEET: [SHEETS, SHT]
  CUT OFF: [CUTOFF, C/O]
  GRINDING: [GRIND, GRND]
  FIBER: [FIBRE]
  GRIT: [GRT]
  CONDITIONING: [COND]
  MOUNTED POINT: [MTD PNT|POINT, MOUNTED POINTS]
  SANDPAPER: [SAND PAPER]
  ALUMINUM OXIDE: [AO, A/O, ALOX, ALUM OXIDE]
  SILICON CARBIDE: [SIC, S/C]
  ZIRCONIA: [ZIRC, ZIRCONIUM, ZIRCONIA ALUMINA]
  HOOK AND LOOP: [H&L, H/L, HOOK & LOOP]
  COARSE: [CRS, COURSE]

rules:
  - name: wheel shape
    layer: 30
    pattern: '(?:TYPE |T)(?P<shape>1|6|11|16|18|27|28|29|41|42)'
    set: {wheel_type: "{shape}"}
    standard: TYPE {shape}
  - {name: grit, layer: 30, pattern: 'P?%{grit:grit}[- ]?GRIT', set: &grit {grit: "{grit}"}, standard: "{grit}GRIT"}
  - {name: labelled grit, layer: 30, pattern: '(?:GRIT (?:, )?|P)%{grit:grit}', set: *grit, standard: "{grit}GRIT"}
  - name: grit code
    layer: 30
    pattern: '(?P<grain>[ZAC])?%{grit:grit}(?:X|GR?)'
    set: {grit: "{grit}", grain: "{grain|grain_letters}"}
    standard: "{grain|grain_letters} {grit}GRIT"
  - name: abrasive form
    layer: 35
    attribute: abrasive_form
    words:
      FLAP DISC: []
      FLAP WHEEL: []
      CUT OFF WHEEL: [CUT OFF WHEEL|DISC, CUTTING WHEEL|DISC]
      GRINDING WHEEL: [GRINDING WHEEL|DISC]
      SPIRAL BAND: [SPIRAL BAND|BANDS, SANDING SLEEVE]
      MOUNTED POINT: []
      CARTRIDGE ROLL: []
  - {name: plain abrasive form, layer: 35, attribute: abrasive_form, words: [DISC, WHEEL, BELT, SHEET, ROLL, PAD]}
  - name: wheel with thickness and hole
    layer: 40
    when: {abrasive_form: [FLAP DISC, FLAP WHEEL, CUT OFF WHEEL, GRINDING WHEEL, DISC, WHEEL]}
    pattern: '%{abrasive_inches:d}%{by}%{abrasive_inches:t}%{by}(?:%{arbor:thread}|%{abrasive_inches:hole})'
    set: {outside_diameter_mm: "{d|IN}", thickness_mm: "{t|IN}", arbor_thread: "{thread|unmarked}", hole_mm: "{hole|IN}"}
    standard: "{d|IN}MM {t|IN}MM {hole|IN}MM {thread|unmarked}"
  - name: disc with a hole
    layer: 40
    unless: {abrasive_form: [BELT, SHEET, ROLL, SPIRAL BAND, CARTRIDGE ROLL, MOUNTED POINT]}
    pattern: '(?P<d>[2-9](?:-1/2|\.5)?)(?:"|IN)?%{by}(?:%{arbor:thread}|(?P<hole>7/8)"?)'
    set: {outside_diameter_mm: "{d|IN}", arbor_thread: "{thread|unmarked}", hole_mm: "{hole|IN}"}
    standard: "{d|IN}MM {hole|IN}MM {thread|unmarked}"
  - name: belt or sheet
    layer: 40
    when: {abrasive_form: [BELT, SHEET, PAD, ROLL]}
    pattern: '%{abrasive_inches:w}%{by}(?P<l>%{abrasive_inches}|\d{3}"?|\d+(?:''|FT|YDS?|YARDS?))'
    several: skip
    set: {width_mm: "{w|IN}", length_mm: "{l|IN}"}
    standard: "{w|IN}MM {l|IN}MM"
  - {name: arbor thread, layer: 40, pattern: '(?:X )?%{arbor:thread}(?: ARBOR)?', set: {arbor_thread: "{thread|unmarked}"}, standard: "{thread|unmarked}"}
  - name: disc diameter
    layer: 40
    when: {abrasive_form: [DISC, FLAP DISC]}
    several: skip
    pattern: '(?P<d>(?:[1-9](?:-1/2|\.5)?|1[0246]|20)(?:"|IN|INCH))'
    set: {outside_diameter_mm: "{d|IN}"}
    standard: "{d|IN}MM"
  - {name: grain, layer: 50, attribute: grain, words: [ALUMINUM OXIDE, SILICON CARBIDE, ZIRCONIA, CERAMIC, DIAMOND, GARNET]}
  - name: attachment
    layer: 50
    attribute: attachment
    words: {PSA: [PSA, ADHESIVE, STICK ON], HOOK AND LOOP: [], QUICK CHANGE: [QUICK CHANGE, ROLL ON]}

tables:
  grain_letters: {A: ALUMINUM OXIDE, Z: ZIRCONIA, C: SILICON CARBIDE}

identifying: [grit, wheel_type, grain, attachment, arbor_thread, hole_mm, width_mm, thickness_mm]

examples:
  - text: CUT-OFF WHL T27 4-1/2" X .045 X 5/8"-11 A/O
    expect: {category: ABRASIVE, wheel_type: 27, outside_diameter_mm: 114.3, thickness_mm: 1.143, arbor_thread: 5/8-11}
  - {text: FLAP DISC 7 X 7/8 Z40X, expect: {grit: 40, grain: ZIRCONIA, hole_mm: 22.225}}
  - {text: SANDING BELT 4X36 P120, expect: {width_mm: 101.6, length_mm: 914.4, grit: 120}}
  - {text: Blank DVD disc 16X, expect: {category: ""}}
