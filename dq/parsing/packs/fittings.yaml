# Pipe, tube and hose fittings. Their sizes are nominal, so a 1/2 pipe end counts as 12.7 mm.
scope: [FITTING]

definitions:
  nominal: '(?:(?:\d-)?\d\d?/\d\d?|\d\d?(?:\.\d+)?)(?:"|IN|INCH)|(?:\d-)?\d\d?/\d\d?|[1-6]|\d\d?MM'
  bend_and_size: '(?:45|90)-\d\d?/\d\d?(?:"|IN)?'  # hints see 90 3/4 as one number
  fitting_nouns: "FITTING|FITTINGS|FTG|FITG|ELBOW|ELB|ELL|TEE|CROSS|NIPPLE|NIP|UNION|COUPLING|CPLG|COUPLER|ADAPTER|ADAPTOR|\
    ADPTR|ADPT|BUSHING|BUSH|REDUCER|PLUG|CAP|CONNECTOR|WYE|MENDER"
  plumbing_word: >-
    [MF]?NPT[FS]?|[MF][IP][PT]|BSP[PT]?|JIC|ORFS|ORB|PIPE|TUBE|HOSE|BARB|FLARE|FLARELESS|PEX|C?PVC|SCH|SCHEDULE|SWEAT|STREET|[\d/"-]+[MF]?NPT

categories:
  FITTING:
    names: [PIPE|HOSE|TUBE|COMPRESSION|HYDRAULIC|GREASE FITTING|FITTINGS, PIPE NIPPLE|ELBOW|TEE|PLUG|CAP|UNION|BUSHING|COUPLING]
    hints:
      - {words: ["%{fitting_nouns}"], needs: ['%{plumbing_word}', '%{nominal}|[\d/"-]+[MF]?NPT|\d/\d+"?-\d\d|%{bend_and_size}']}
      - {words: [ELBOW|NIPPLE|UNION|FITTING|FITTINGS], needs: ['(?:\d-)?\d\d?/(?:2|4|8|16|32)(?:"|IN)?|%{bend_and_size}']}
    exclusions: ["CAP %{screw}", "CAP|TEE|COUPLING|UNION %{nut}", SPARK|EAR PLUG, PLUG IN]
    unless: ["%{collections}", VALVE|WRENCH|CUTTER|TOOL|EXTRACTOR|GUN|GAUGE|REGULATOR|SWITCH|CLAMP|TAP|PUMP|FILTER]

vocabulary: [NPT, NPTF, JIC, ORFS, ORB, BSPP, BSPT, TUBE, HOSE, PIPE, BARB]

replacements:
  FITTING: [FTG, FITG, FITTINGS]
  ELBOW: [ELB, ELL, EL]
  NIPPLE: [NIP, NPL]
  COUPLING: [CPLG]
  ADAPTER: [ADAPTOR, ADPTR, ADPT]
  BUSHING: [BUSH, BSHG]
  REDUCING: [RDCG]
  SWIVEL: [SWVL, SWV]
  COMPRESSION: [COMP]
  SCHEDULE: [SCH, SCHED]
  PIPE: [NPT, NPTF, PIPE THREAD]
  MALE PIPE: [MNPT, MPT, MIP, MALE NPT|NPTF, MALE PIPE THREAD]
  FEMALE PIPE: [FNPT, FPT, FIP, FEMALE NPT|NPTF, FEMALE PIPE THREAD]
  PUSH TO CONNECT: [PTC]
  HEX HEAD: [HEX HD]
  STAINLESS STEEL: [SS]
  316 STAINLESS STEEL: [316SS, SS316]
  304 STAINLESS STEEL: [304SS, SS304]
  BRASS: [BRS]
  # A bare 45 or 90 is the bend, and no part of the size after it: ELBOW 90 3/4.
  45DEG: ["45", 45 DEG|DEGREE|DEGREES|°]
  90DEG: ["90", 90 DEG|DEGREE|DEGREES|°]
  45MM: [45 MM]
  90MM: [90 MM]
  45CM: [45 CM]
  90CM: [90 CM]
  45IN: [45 IN|INCH|INCHES]
  90IN: [90 IN|INCH|INCHES]
  45FT: [45 FT|FOOT|FEET]
  90FT: [90 FT|FOOT|FEET]
  45PSI: [45 PSI]
  90PSI: [90 PSI]
  45PK: [45 PC|PCS|PIECES|PK|PACK, 45 PER BOX|BAG|PACK, BOX|BAG|PACK OF 45, 45 / BOX|BX|BAG|BG|PACK|PK|PKG|CASE]
  90PK: [90 PC|PCS|PIECES|PK|PACK, 90 PER BOX|BAG|PACK, BOX|BAG|PACK OF 90, 90 / BOX|BX|BAG|BG|PACK|PK|PKG|CASE]

rules:
  - {name: pipe schedule, layer: 30, pattern: 'SCHEDULE (?P<n>10|40|80|120|160)', set: {schedule: "{n}"}, standard: "SCHEDULE {n}"}
  - {name: flare angle, layer: 30, pattern: '(?P<n>24|30|37)(?:°|DEG|DEGREES?)', set: {seat_deg: "{n}"}, standard: "{n}DEG"}
  - name: bend
    layer: 30
    pattern: '(?P<n>45|90)(?:°|DEG|DEGREES?)?(?P<rest>(?: STREET| MALE| FEMALE| UNION| SWIVEL)* ELBOW)'
    take: false
    set: {bend_deg: "{n}"}
  - {name: bend after the elbow, layer: 30, pattern: 'ELBOW (?:, )?(?P<n>45|90)(?:°|DEG|DEGREES?)?', take: false, set: {bend_deg: "{n}"}}
  - {name: angle in standard words, layer: 30, when: {bend_deg: "*"}, pattern: '(?P<n>45|90)DEG', standard: "{n}DEG", in_base: true}
  # A size belongs to the word after it, which stays for the rules below.
  - {name: tube end, layer: 40, take: false, several: skip, pattern: '%{nominal:size} (?:OD )?TUB(?:E|ING)', set: {tube_size_mm: "{size|IN}"}}
  - {name: pipe end, layer: 40, take: false, several: skip, pattern: '%{nominal:size} (?:(?:FE)?MALE )?PIPE', set: {pipe_size_mm: "{size|IN}"}}
  - {name: hose end, layer: 40, take: false, several: skip, pattern: '%{nominal:size} (?:ID )?(?:HOSE|BARB)', set: {hose_size_mm: "{size|IN}"}}
  - name: fitting type
    layer: 50
    attribute: fitting_type
    words: [ELBOW, TEE, CROSS, NIPPLE, BUSHING, WYE]
  - name: plain fitting type
    layer: 50
    attribute: fitting_type
    words: [UNION, COUPLING, COUPLER, ADAPTER, REDUCER, PLUG, CAP, CONNECTOR, MENDER]
  - name: connection
    layer: 50
    attribute: connection
    several: join
    words: [JIC, ORFS, ORB, BSPP, BSPT, INVERTED FLARE, FLARE, FLARELESS, COMPRESSION, PUSH TO CONNECT, BARB, PEX, PIPE]
  - name: fitting material
    layer: 50
    attribute: material
    several: skip
    words: {BRASS: [], BRONZE: [], COPPER: [], STAINLESS STEEL: [], STEEL: [STEEL, CARBON STEEL], ALUMINUM: [], NYLON: [], PVC: [],
            CPVC: [], ABS: [], IRON: [IRON, MALLEABLE, MALLEABLE|CAST IRON], POLYPROPYLENE: []}

identifying: [tube_size_mm, pipe_size_mm, hose_size_mm, bend_deg, schedule]

examples:
  - text: BRASS 90 ELB 3/8 TUBE X 1/2" MNPT
    expect: {category: FITTING, fitting_type: ELBOW, bend_deg: 90, tube_size_mm: 9.525, pipe_size_mm: 12.7, material: BRASS}
  - {text: ELBOW 90 3/4 NPT 316SS, expect: {bend_deg: 90, pipe_size_mm: 19.05, material: STAINLESS STEEL}}
  - {text: STEEL FITTING JIC 45 DEG 3/8 TUBE, expect: {tube_size_mm: 9.525}}
  - {text: PVC PIPE ELBOW 90 MM, expect: {bend_deg: "", size_mm: 90}}
  - {text: HOSE FITTING 1/2 90 PSI, expect: {standard_text: HOSE FITTING 0.5IN 90PSI}}
  - {text: PIPE PLUG 1/2 90/BOX, expect: {pack_quantity: 90}}
  - {text: PIPE CAP 1/2 NPT, expect: {category: FITTING, fitting_type: CAP}}
  - {text: PVC SCH 40 1/2" COUPLING, expect: {schedule: 40, size_mm: 12.7}}
  - {text: USB travel adapter 3 plug, expect: {category: ""}}
