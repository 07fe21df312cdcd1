# Crimp and solder terminals, lugs and splices.
scope: [TERMINAL]

definitions:
  wire_range: '(?:[468]|[12][02468]|30) ?[-~] ?(?:[2468]|[12][02468]|30)'

categories:
  TERMINAL:
    names:
      - RING|SPADE|FORK|BULLET|FLAG|HOOK|BATTERY|CRIMP TERMINAL|TERMINALS|TERM
      - TERMINAL BLOCK SPADE|FORK
      - BUTT SPLICE|SPLICES|CONNECTOR|CONNECTORS|CONN
      - COMPRESSION|COPPER|CABLE|SOLDER|BATTERY LUG|LUGS
    hints:
      - words: [TERMINAL|TERMINALS|TERM|TERMS|LUG|LUGS|FERRULE|FERRULES]
        needs: ['%{gauge_word}|(?:%{wire_range})(?:GA|AWG)?|GA|GAUGE|RING|SPADE|BUTT|STUD']
    exclusions: [TERMINAL|TERMINALS|TERM HOUSING|STRIP|STRIPS|BLOCK|BLOCKS|COVER|BOOT|PROTECTOR|CLEANER|BRUSH|PULLER|SPREADER, LUG NUT|NUTS|BOLT|WRENCH]
    unless: ["%{collections}", TOOL|CRIMPER|PLIERS|SWITCH|RELAY|BREAKER|SOLENOID|PLUGGABLE|CAPACITOR|CAPACITORS|RESISTOR|MOTOR]

vocabulary: [AWG, GAUGE, STUD, TAB]

replacements:
  TERMINAL: [TERM, TERMS, TERMINALS]
  LUG: [LUGS]
  INSULATED: [INS, INSUL]
  NON INSULATED: [NON INS|INSUL, UNINSULATED, UNINS, NONINSULATED]
  NYLON: [NYL]
  VINYL: [PVC, VYNL]
  HEAT SHRINK: [HEATSHRINK, HS]
  SPADE: [FORK]
  CONNECTOR: [CONN, CONNECTORS]
  PIGGYBACK: [PIGGY BACK, PIGGY-BACK]

rules:
  - name: stud range
    layer: 40
    pattern: '#?(?P<sizes>(?:[2468]|10)-(?:[468]|10)) STUD'
    set: {stud_size: "#{sizes}"}
    standard: "#{sizes} STUD"
  - {name: numbered stud, layer: 40, pattern: '(?:# ?)?(?P<size>[24568]|1[02]) STUD', set: {stud_size: "#{size}"}, standard: "#{size} STUD"}
  - name: measured stud
    layer: 40
    pattern: '(?P<size>\d/(?:2|4|8|16)|M\d\d?)(?:"|IN)? (?:STUD|ST|BOLT)'
    set: {stud_size: "{size}"}
    standard: "{size} STUD"
  - name: wire range
    layer: 40
    several: join
    pattern: '%{wire_range:range}(?: ?(?:GA|GAUGE|AWG))?'
    set: {wire_range_awg: "{range|descending}"}
    standard: "{range|descending}GA"
  - name: one wire gauge
    layer: 40
    several: join
    pattern: '%{awg:awg}[- ]?(?:GA|GAUGE|AWG)'
    set: {wire_range_awg: "{awg|aughts?}"}
    standard: "{awg|aughts?}GA"
  - name: tab width
    layer: 40
    pattern: '(?P<width>0?\.\d{2,3}(?:"|IN)?|[\d.]+MM|(?:1/4|3/16)"?) (?P<part>TAB|BULLET)'
    set: {tab_mm: "{width|IN}"}
    standard: "{width|IN}MM {part}"
    in_base: true
  - name: terminal type
    layer: 50
    attribute: terminal_type
    words: {RING: RING|EYELET, SPADE: [], BUTT: BUTT, BULLET: [], FLAG: [], HOOK: [], PIN: [], FERRULE: FERRULE|FERRULES,
            PIGGYBACK: [], LUG: [], QUICK DISCONNECT: [QUICK DISCONNECT|CONNECT|SLIDE, PUSH ON, DISCONNECT]}
  - name: insulation
    layer: 50
    attribute: insulation
    standard: "{value}"
    words: {VINYL: [VINYL, VINYL INSULATED], NYLON: [NYLON, NYLON INSULATED], HEAT SHRINK: [], NON INSULATED: []}

identifying: [stud_size, wire_range_awg, tab_mm, insulation]

examples:
  - text: "TERM RING VINYL-INS 14-16 GA #10 STUD"
    expect: {category: TERMINAL, terminal_type: RING, insulation: VINYL, wire_range_awg: 16-14, stud_size: "#10"}
  - {text: COPPER LUG 2/0 GA 3/8" STUD, expect: {wire_range_awg: 2/0, stud_size: 3/8}}
  - {text: TERMINAL FEMALE 12-10 AWG .250 TAB, expect: {tab_mm: 6.35, gender: FEMALE}}
  - {text: LUG NUT 1/2-20, expect: {category: NUT}}
