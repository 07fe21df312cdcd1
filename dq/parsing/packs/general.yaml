# What is read in any description. These rules run last on each kind of thing, on what the trades' rules leave.
definitions:
  number: '(?:\d+[-.])?\d+/\d+|\d+(?:\.\d+)?|\.\d+'
  decimal: '\d+(?:\.\d+)?|\.\d+'
  by: ' ?X ?'
  count: '[1-9]\d{0,4}'
  container: 'PACK|PAK|PKG?|PCK|PKT|PACKAGE|BOX|BX|BAG|BG|CARTON|CTN|CASE|CS|KEG|JAR|PAIL|TUB|CARD'
  # Things that hold, drive or are sold with parts, and so name them without being them.
  collections: ASSORTMENT|ASSORTMENTS|ASSORT|ASST|ASSORTED|KIT|KITS|BIN|BINS|CABINET|ORGANIZER|LABELS|BOOK

asides: [WITH, W/, W/O, WITHOUT, FOR, FITS, INCLUDES, INCLUDING, INCL, C/W]

# The number after one of these is a code: GRADE 8 1/2 is not eight and a half.
labels: [GRADE, GR, CLASS, CL, TYPE, SCHEDULE, SCH, SERIES, "NO", "#", STYLE, MODEL, DIN, ISO, GROUP, QTY, FRAME]

vocabulary: [BOX, PACK, BAG, PKG, CARTON, CASE, CTN, PCS, OBSOLETE, DISCONTINUED, SEE, USE]

replacements:
  WITH: [W/]
  WITHOUT: [W/O]
  AND: ["&"]
  ASSEMBLY: [ASSY, ASSEM, ASMBLY]
  ASSORTMENT: [ASST, ASSORT, ASSTMT]
  DIAMETER: [DIA, DIAM, DIAMTR]
  ID: [I.D, INSIDE DIAMETER|DIA|DIAM, INNER DIAMETER|DIA|DIAM]
  OD: [O.D, OUTSIDE DIAMETER|DIA|DIAM, OUTER DIAMETER|DIA|DIAM]
  LENGTH: [LGTH, LNGTH, LGH]
  THICK: [THK]
  HEAVY: [HVY]
  STANDARD: [STD]
  ADJUSTABLE: [ADJ]
  BRACKET: [BRKT, BRCKT]
  BEARING: [BRG]
  GASKET: [GSKT]
  MOUNTING: [MTG]
  HYDRAULIC: [HYD]
  GAUGE: [GAGE]
  STAINLESS STEEL: [STAINLESS, STAINLESS STL, S/S, S/STEEL, STNLS, STNLS STEEL|STL, SST]
  STEEL: [STL]
  ALUMINUM: [ALUMINIUM, ALUM]
  GALVANIZED: [GALV, GALVANISED]
  BLACK: [BLK]
  WHITE: [WHT]
  GREEN: [GRN]
  YELLOW: [YEL, YLW, YELL]
  BROWN: [BRN]
  GRAY: [GREY, GRY]
  ORANGE: [ORG, ORN, ORNG]
  PURPLE: [PURP]
  SILVER: [SLVR]
  LIGHT BLUE: [LT BLUE|BLU]
  LIGHT GREEN: [LT GREEN|GRN]
  DARK BLUE: [DK BLUE|BLU]
  DARK GREEN: [DK GREEN|GRN]
  FEMALE: [FEM, FML]
  LEFT HAND: [LH, L/H, L.H, LEFT HANDED, LEFT-HAND, LEFT-HANDED]
  RIGHT HAND: [RH, R/H, R.H, RIGHT HANDED, RIGHT-HAND, RIGHT-HANDED]
  EXTRA LARGE: [X-LARGE, XLARGE, X LARGE, X-LG, XLG, SIZE XL]
  2X LARGE: [XX-LARGE, XXLARGE, XXL, 2XL, 2X-LARGE]
  3X LARGE: [XXX-LARGE, XXXL, 3XL, 3X-LARGE]
  EXTRA SMALL: [X-SMALL, XSMALL, X SMALL, SIZE XS]
  LARGE: [LRG, SIZE L|LG]
  MEDIUM: [MED, SIZE M]
  SMALL: [SML, SIZE S|SM]
  # Not inches.
  2-IN-1: [2 IN 1|ONE, 2IN1]
  3-IN-1: [3 IN 1|ONE, 3IN1]
  4-IN-1: [4 IN 1|ONE, 4IN1]
  5-IN-1: [5 IN 1|ONE, 5IN1]
  6-IN-1: [6 IN 1|ONE, 6IN1]
  FLOZ: [FL OZ, FL.OZ, FLUID OUNCE|OUNCES|OZ]

# `spellings` may stand apart from the number; `attached` ones are too short to be trusted unless they touch it.
units:
  MM:
    kind: length
    spellings: {MM: 1, MILLIMETER: 1, MILLIMETERS: 1, MILLIMETRE: 1, MILLIMETRES: 1, CM: 10, METER: 1000,
                METERS: 1000, METRE: 1000, METRES: 1000}
  IN:
    kind: length
    size: 25.4
    mixed: true
    spellings: {'"': 1, IN: 1, INCH: 1, INCHES: 1}
  FT:
    kind: length
    size: 304.8
    mixed: true
    spellings: {"'": 1, FT: 1, FOOT: 1, FEET: 1, YD: 3, YDS: 3, YARD: 3, YARDS: 3}
  KG:
    kind: mass
    spellings: {KG: 1, KGS: 1, KILOGRAM: 1, KILOGRAMS: 1, GRAM: 0.001, GRAMS: 0.001, MG: 1e-6}
  LB:
    kind: mass
    size: 0.45359237
    mixed: true
    spellings: {LB: 1, LBS: 1, POUND: 1, POUNDS: 1}
  OZ:
    kind: mass
    size: 0.028349523125
    mixed: true
    spellings: {OZ: 1, OUNCE: 1, OUNCES: 1}
  L:
    kind: volume
    spellings: {LITER: 1, LITERS: 1, LITRE: 1, LITRES: 1, LTR: 1, ML: 0.001}
    attached: {L: 1}
  GAL:
    kind: volume
    size: 3.785411784
    mixed: true
    spellings: {GAL: 1, GALLON: 1, GALLONS: 1, QT: 0.25, QUART: 0.25, QUARTS: 0.25, PINT: 0.125}
  FLOZ: {kind: volume, size: 0.0295735295625, spellings: {FLOZ: 1}}
  V:
    kind: voltage
    spellings: {V: 1, VOLT: 1, VOLTS: 1, KV: 1000}
    attached: {MV: 0.001}
  VDC: {kind: voltage, spellings: {VDC: 1, KVDC: 1000}}
  VAC: {kind: voltage, spellings: {VAC: 1, KVAC: 1000}}
  A:
    kind: current
    spellings: {AMP: 1, AMPS: 1, AMPERE: 1, AMPERES: 1}
    attached: {A: 1, MA: 0.001}
  W:
    kind: power
    spellings: {WATT: 1, WATTS: 1, KW: 1000}
    attached: {W: 1, MW: 0.001}
  OHM:
    kind: resistance
    spellings: {Ω: 1, OHM: 1, OHMS: 1, KΩ: 1e3, KOHM: 1e3, KOHMS: 1e3, MΩ: 1e6, MOHM: 1e6, MOHMS: 1e6, GΩ: 1e9,
                mΩ: 1e-3, mOHM: 1e-3, mOHMS: 1e-3}
  PF:
    kind: capacitance
    size: 1e-12
    attached: {PF: 1, NF: 1e3, UF: 1e6}
  MAH: {kind: charge, spellings: {MAH: 1}, attached: {AH: 1000}}
  HZ: {kind: frequency, spellings: {HZ: 1, HERTZ: 1, KHZ: 1000}}
  MHZ: {kind: frequency, size: 1e6, spellings: {MHZ: 1, GHZ: 1000}}
  RPM: {kind: speed, spellings: {RPM: 1, RPMS: 1, R/MIN: 1}}
  PSI: {kind: pressure, spellings: {PSI: 1, PSIG: 1}}
  GB: {kind: storage, spellings: {GB: 1, GIGABYTE: 1, GIGABYTES: 1, TB: 1000, TERABYTE: 1000}}
  MB: {kind: storage, size: 0.001, spellings: {MB: 1, MEGABYTE: 1, MEGABYTES: 1}}
  GA: {kind: gauge, spellings: {GA: 1, GAUGE: 1, AWG: 1}}
  DEG: {kind: angle, spellings: {°: 1, DEG: 1, DEGREE: 1, DEGREES: 1}}
  "%": {kind: share, spellings: {"%": 1, PCT: 1, PERCENT: 1}}

rules:
  - name: status with a successor
    layer: 10
    pattern: >-
      (?P<status>OBSOLETE|OBS|DISCONTINUED|INACTIVE|SUPERSEDED|SUPERCEDED|DO NOT (?:USE|ORDER)|NLA|NO LONGER
      AVAILABLE)(?: [-,/])*(?: PLEASE)? (?:SEE|USE|BY|REPLACED (?:BY|WITH)|REFER TO)(?: (?:PART#?|ITEM#?|P/N|PN|NO|#|,))*
      (?P<successor>[^ ]*\d[^ ]*)
    set: {status: "{status|statuses?}", superseded_by: "{successor}"}
    standard: ""
  - name: successor
    layer: 10
    pattern: '(?:REPLACED (?:BY|WITH)|SUPER[SC]EDED (?:BY|TO)|USE (?:PART#?|ITEM#?|P/N))(?: (?:PART#?|ITEM#?|P/N|PN|NO|#|,))* (?P<successor>[^ ]*\d[^ ]*)'
    set: {status: SUPERSEDED, superseded_by: "{successor}"}
    standard: ""
  - name: status
    layer: 10
    pattern: >-
      (?P<status>OBSOLETE|DISCONTINUED|INACTIVE|SUPER[SC]EDED|DO NOT (?:USE|ORDER|REORDER)|NLA|NO LONGER
      AVAILABLE)(?: BY (?:THE )?(?:MANUFACTURER|MFG|MFR|VENDOR|SUPPLIER))?
    set: {status: "{status|statuses?}"}
    standard: ""

  - name: count per pack
    layer: 20
    pattern: '%{count:n}(?: ?/ ?| PER )(?:%{container}|B)'
    set: &pack {pack_quantity: "{n}"}
    standard: "{n}PK"
  - name: pack of a count
    layer: 20
    pattern: '(?:(?:%{container}|, PACKS) OF |(?:PKG?|BX|BG|BOX|PACK|BAG) ?/ ?|PK|BULK BOX |QTY (?:, )?)%{count:n}(?: ?PCS)?'
    set: *pack
    standard: "{n}PK"
  - name: count of pieces
    layer: 20
    pattern: '(?P<n>[1-9]\d{0,2}|\d+0)(?:[- ]?(?:PACK|PK|PCS|PIECES?|COUNT|CT)|-?PC| BULK BOX)(?:(?: ?/ ?| PER | )(?:BOX|BX|BAG|PACK))?'
    set: *pack
    standard: "{n}PK"

  # Free text often holds several quantities of a kind, and nothing says which is the thing's own: then none is taken.
  - {name: any length, layer: 80, quantity: length, attribute: size_mm, several: skip, in_base: true}
  - {name: any mass, layer: 80, quantity: mass, attribute: mass_kg, several: skip}
  - {name: any volume, layer: 80, quantity: volume, attribute: volume_l, several: skip}
  - {name: any voltage, layer: 80, quantity: voltage, attribute: voltage_v, several: skip}
  - {name: any storage, layer: 80, quantity: storage, attribute: storage_gb, several: skip}
  - name: colour
    layer: 80
    attribute: colour
    several: skip
    words: [BLACK, WHITE, RED, BLUE, GREEN, YELLOW, ORANGE, BROWN, GRAY, PURPLE, VIOLET, PINK, TAN, BEIGE, SILVER, GOLD,
            AMBER, IVORY, LIGHT BLUE, LIGHT GREEN, DARK BLUE, DARK GREEN]
  - name: size word
    layer: 80
    attribute: size
    several: skip
    words: [EXTRA SMALL, SMALL, MEDIUM, LARGE, EXTRA LARGE, 2X LARGE, 3X LARGE]
  - name: gender
    layer: 80
    attribute: gender
    several: skip
    words: {MALE: [], FEMALE: [], MEN: [MENS, "MEN'S"], WOMEN: [WOMENS, "WOMEN'S", LADIES]}
  - name: hand
    layer: 80
    attribute: hand
    several: skip
    words: {LEFT: [LEFT, LEFT HAND], RIGHT: [RIGHT, RIGHT HAND]}
    unless: {angled: "*"}
  - {name: right angle, layer: 79, attribute: angled, words: {RIGHT ANGLE: [RIGHT ANGLE|ANGLED, RT ANGLE, R/A]}}

tables:
  statuses: {OBS: OBSOLETE, SUPERCEDED: SUPERSEDED, NLA: DISCONTINUED, NO LONGER AVAILABLE: DISCONTINUED}

identifying: [pack_quantity, voltage_v, gender]

examples:
  - {text: CABLE TIE 15IN 100/BAG, expect: {category: "", size_mm: 381, pack_quantity: 100}}
  - {text: "Cable ties, pack of 1,000, blk", expect: {pack_quantity: 1000, colour: BLACK}}
  - {text: OBSOLETE - SEE 10-442 HOSE REEL, expect: {status: OBSOLETE, superseded_by: 10-442, standard_text: HOSE REEL}}
  - {text: Portable drive 2 TB, expect: {storage_gb: 2000}}
  - {text: Phone 4GB RAM 64GB, expect: {storage_gb: ""}}
  - {text: THREADLOCKER 50 ML, expect: {volume_l: 0.05}}
  - {text: GLOVE LH X-LARGE, expect: {hand: LEFT, size: EXTRA LARGE}}
  - {text: 3 in 1 printer, expect: {size_mm: ""}}
