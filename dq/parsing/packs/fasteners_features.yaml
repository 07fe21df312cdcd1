# Kinds, heads, drives, materials and finishes. The phrases are those left after the replacements.
scope: [SCREW, BOLT, NUT, WASHER]

rules:
  - name: point
    layer: 50
    scope: &headed [SCREW, BOLT]
    attribute: point
    words: {CUP: [CUP, CUP POINT], CONE: CONE POINT, FLAT: FLAT POINT, OVAL: OVAL POINT, DOG: [DOG POINT, FULL DOG],
            HALF DOG: [HALF DOG, HALF DOG POINT], KNURLED CUP: [KNURLED CUP, KNURLED CUP POINT]}
  - name: screw type
    layer: 50
    scope: [SCREW]
    attribute: screw_type
    words:
      CAP: CAP
      SET: SET|GRUB
      MACHINE: MACHINE
      WOOD: WOOD|CHIPBOARD
      SHEET METAL: [SHEET METAL, SELF TAPPING, TAPPING, TAP]
      SELF DRILLING: SELF DRILLING
      THREAD CUTTING: [THREAD CUTTING, TYPE|TYP F|23, TYP-F]
      THREAD FORMING: [THREAD FORMING|ROLLING, TAPTITE]
      DRYWALL: DRYWALL
      DECK: DECK|DECKING
      LAG: LAG|COACH
      CONCRETE: CONCRETE|MASONRY
      SHOULDER: SHOULDER
      THUMB: THUMB
  - name: bolt type
    layer: 50
    scope: [BOLT]
    attribute: bolt_type
    words: {CARRIAGE: CARRIAGE|COACH, LAG: LAG, TAP: TAP, EYE: EYE, U: U, J: J, PLOW: PLOW|PLOUGH, ELEVATOR: ELEVATOR,
            SHOULDER: SHOULDER|STRIPPER, STOVE: STOVE, ANCHOR: ANCHOR, HANGER: HANGER, TOGGLE: TOGGLE, STUD: STUD,
            STRUCTURAL: STRUCTURAL}
  - name: drive
    layer: 50
    scope: *headed
    attribute: drive
    words: {PHILLIPS: PHILLIPS, SLOTTED: SLOTTED, TORX: [TORX, STAR DRIVE, 6 LOBE], POZIDRIV: POZIDRIV,
            SQUARE: [SQUARE DRIVE|RECESS, ROBERTSON], HEX SOCKET: [HEX|SOCKET DRIVE],
            COMBINATION: [COMBO, COMBINATION, QUAD DRIVE, QUADREX, PHILLIPS SLOTTED, SLOTTED PHILLIPS]}
  # A shape beats SOCKET, which beats HEX: a button head socket screw has a button head.
  - name: head shape
    layer: 50
    scope: *headed
    attribute: head_type
    words:
      FLAT HEAD: [FLAT|COUNTERSUNK, FLAT|COUNTERSUNK HEAD]
      PAN HEAD: [PAN, PAN HEAD]
      ROUND HEAD: [ROUND, ROUND HEAD]
      BUTTON HEAD: [BUTTON, BUTTON HEAD]
      OVAL HEAD: [OVAL, OVAL HEAD, RAISED COUNTERSUNK]
      TRUSS HEAD: [TRUSS, TRUSS|MUSHROOM HEAD]
      FILLISTER HEAD: [FILLISTER, FILLISTER HEAD]
      CHEESE HEAD: [CHEESE, CHEESE HEAD]
      BINDING HEAD: [BINDING|BINDER HEAD]
      BUGLE HEAD: [BUGLE, BUGLE HEAD]
      WAFER HEAD: [WAFER, WAFER HEAD]
      SQUARE HEAD: SQUARE HEAD
      HEX WASHER HEAD: [HEX WASHER, HEX WASHER HEAD]
      FLANGE HEAD: [FLANGE, FLANGE HEAD, HEX FLANGE, HEX FLANGE HEAD, HEX HEAD FLANGE]
      12 POINT HEAD: [12 POINT, 12 POINT FLANGE]
  - name: socket head
    layer: 50
    scope: *headed
    unless: {screw_type: SET}
    attribute: head_type
    words: {SOCKET HEAD: [SOCKET, SOCKET HEAD]}
  - {name: socket drive, layer: 50, scope: *headed, attribute: drive, words: {HEX SOCKET: [SOCKET, SOCKET HEAD]}}
  - {name: hex head, layer: 50, scope: *headed, attribute: head_type, words: {HEX HEAD: [HEX, HEX HEAD]}}
  - name: threading
    layer: 50
    scope: *headed
    attribute: threading
    words: {FULL: FULL THREAD, PARTIAL: PARTIAL THREAD}
  - name: nut type
    layer: 50
    scope: [NUT]
    attribute: nut_type
    words:
      NYLON INSERT: [NYLON INSERT, NYLON INSERT LOCK]
      ALL METAL LOCK: [STOVER, ALL METAL, PREVAILING TORQUE, TOP|CONE|CENTER LOCK]
      KEPS: [KEP|KEPS, K LOCK]
      JAM: JAM|THIN|HALF
      WING: WING
      FLANGE: FLANGE
      ACORN: ACORN|CAP|DOME
      COUPLING: COUPLING|COUPLER
      CASTLE: CASTLE|CASTELLATED|SLOTTED
      SQUARE: SQUARE
      CAGE: CAGE
      TEE: TEE
      RIVET: RIVET
      WELD: WELD
      PUSH: [PUSH|PUSHNUT|SPEED, U|J NUT]
      TUBE: [TUBE|FLARE|FLARELESS|COMPRESSION|JIC|BULKHEAD|CONDUIT, AIR BRAKE]
  - {name: plain nut type, layer: 50, scope: [NUT], attribute: nut_type, words: {HEAVY HEX: [HEAVY HEX, HEX HEAVY], LOCK: LOCK}}
  - {name: hex nut, layer: 50, scope: [NUT], attribute: nut_type, words: [HEX]}
  - name: washer type
    layer: 50
    scope: [WASHER]
    attribute: washer_type
    words:
      FENDER: FENDER|PENNY
      INTERNAL TOOTH: [INTERNAL, INTERNAL TOOTH|STAR]
      EXTERNAL TOOTH: [EXTERNAL, EXTERNAL TOOTH|STAR]
      INTERNAL EXTERNAL TOOTH: [INTERNAL EXTERNAL]
      BELLEVILLE: BELLEVILLE|CONICAL
      WAVE: WAVE|WAVY
      SEALING: SEALING|BONDED
      FINISHING: FINISH|FINISHING|CUP
      BEVEL: BEVEL|BEVELED
      THRUST: THRUST
  - {name: plain washer type, layer: 50, scope: [WASHER], attribute: washer_type, words: {FLAT: FLAT, LOCK: [LOCK, SPLIT, SPLIT LOCK, SPRING]}}
  - {name: washer pattern, layer: 50, scope: [WASHER], attribute: washer_pattern, words: [SAE, USS]}

  - name: stainless alloy
    layer: 55
    words:
      18-8: [18-8, 18/8, 304, 304L, SUS304, 302, A2, A-2, A2-70, A2-80]
      316: [316, 316L, SUS316, A4, A-4, A4-70, A4-80]
      410: [410]
    set: {alloy: "{value}", material: STAINLESS STEEL}
    standard: "{value}"
  - name: material
    layer: 55
    attribute: material
    words:
      STAINLESS STEEL: []
      STEEL: [STEEL, ALLOY, ALLOY|CARBON|MILD STEEL]
      BRASS: []
      BRONZE: [BRONZE, SILICON|SI|SIL|PHOSPHOR BRONZE]
      ALUMINUM: [ALUMINUM, ALUMINUM ALLOY]
      COPPER: []
      NYLON: [NYLON, POLYAMIDE]
      TITANIUM: []
      PLASTIC: []
      RUBBER: [RUBBER, NEOPRENE]
      FIBER: [FIBER, FIBRE]
      MONEL: []
      PTFE: [PTFE, TEFLON]
  - name: finish
    layer: 55
    attribute: finish
    words:
      ZINC PLATED: []
      GALVANIZED: []
      BLACK OXIDE: []
      PLAIN: []
      CHROME PLATED: [CHROME, CHROME PLATED|PL]
      NICKEL PLATED: [NICKEL, NICKEL|NI PLATED|PL]
      CADMIUM PLATED: [CADMIUM, CADMIUM PLATED|PL]
      PHOSPHATE: [PHOSPHATE, BLACK PHOSPHATE]
      PASSIVATED: []
      ZINC FLAKE: [GEOMET, DACROMET]
    standard: "{value}"
  - {name: zinc as one letter, layer: 56, when: {strength_grade: "*"}, unless: {finish: "*"}, words: [Z], set: {finish: ZINC PLATED},
     standard: ZINC PLATED}
  - {name: head said by the standard, layer: 70, scope: *headed, set: {head_type: "{specification|standard_heads}"}}

tables:
  standard_heads: {DIN 912: SOCKET HEAD, DIN 6912: SOCKET HEAD, DIN 7984: SOCKET HEAD, ISO 4762: SOCKET HEAD, DIN 931: HEX HEAD,
                   DIN 933: HEX HEAD, DIN 960: HEX HEAD, DIN 961: HEX HEAD, ISO 4014: HEX HEAD, ISO 4017: HEX HEAD,
                   DIN 963: FLAT HEAD, DIN 965: FLAT HEAD, DIN 7982: FLAT HEAD, DIN 7991: FLAT HEAD, ISO 7046: FLAT HEAD,
                   ISO 10642: FLAT HEAD, DIN 85: PAN HEAD, DIN 7981: PAN HEAD, DIN 7985: PAN HEAD, ISO 7045: PAN HEAD,
                   DIN 84: CHEESE HEAD, ISO 7380: BUTTON HEAD, DIN 6921: FLANGE HEAD}

identifying: [head_type, screw_type, bolt_type, washer_pattern, drive, point, threading, material, alloy, finish]

examples:
  - {text: BUTTON HD SOCKET CAPSCREW M5X10 A2, expect: {head_type: BUTTON HEAD, drive: HEX SOCKET, material: STAINLESS STEEL, alloy: 18-8}}
  - {text: SOC SET SCR FLAT PT 1/4-20X1/2, expect: {head_type: "", screw_type: SET, point: FLAT}}
  - {text: NYLON INSERT LOCKNUT 3/8-16 ZP, expect: {nut_type: NYLON INSERT, material: "", finish: ZINC PLATED}}
  - {text: CARR BOLT 1/2X6 HDG, expect: {bolt_type: CARRIAGE, finish: GALVANIZED, threads_per_inch: 13}}
  - {text: HEXNUT M8 316SS, expect: {category: NUT, alloy: 316}}
  - {text: HEX BOLT M8X20 STAIN, expect: {material: STAINLESS STEEL}}
