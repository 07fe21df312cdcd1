# Resistors, capacitors and inductors: how to tell them, and what they share.
scope: [RESISTOR, CAPACITOR, INDUCTOR]

definitions:
  ohms: '±?[\d.]+[KMGm]?(?:Ω|OHMS?|R)|[\d.]+(?:K|MEG)|\d*[RKM]\d{1,3}|OHMS?|Ω'
  farads: '[\d.]+-?(?:[PNUMm]F|[UM]FD|MMF)|\d+[PNU]\d+F?|[\d.]+[+/][\d.]+(?:UF|MFD)|UF|MFD'
  henries: '[\d.]+-?[NUM]H|\d+[NU]\d+H'
  percent: '±?[\d.]+%'
  volts: '[\d./]+K?(?:V|VDC|VAC|WV|VOLTS?)|\dV\d'
  watts: '[\d./]+M?W|[\d./]+WATTS?'
  chip_size: '[RCL]?(?:01005|0201|0402|0603|0805|1206|1210|1812|2010|2512)'
  dielectrics: '[CN][0OP][G0O]|X[5-8][RSTPL]|Y5[VPU]|Z5[UV]'
  # Parts that are rated in ohms, farads or henries, or have passives inside.
  other_components: "DIODE|DIODES|MOSFET|MOSFETS|TRANSISTOR|TRANSISTORS|IGBT|IC|ICS|DRIVER|DRIVERS|AMPLIFIER|AMPLIFIERS|\
    REGULATOR|REGULATORS|CONVERTER|CONVERTERS|CONTROLLER|CONTROLLERS|CRYSTAL|CRYSTALS|XTAL|OSCILLATOR|OSCILLATORS|RESONATOR|\
    RESONATORS|RELAY|RELAYS|SWITCH|SWITCHES|CONNECTOR|CONNECTORS|SENSOR|SENSORS|FUSE|FUSES|VARISTOR|VARISTORS|THERMISTOR|\
    THERMISTORS|TVS|ESD|LED|LEDS|SPEAKER|SPEAKERS|BUZZER|BUZZERS|TRANSFORMER|TRANSFORMERS|METER|TESTER|MULTIMETER|MODULE|\
    MODULES|HOUSING|CABLE|ANTENNA|ANTENNAS|MICROPHONE|HEADPHONES|BATTERY|POTENTIOMETER|POTENTIOMETERS|CLAMP|BRACKET"

categories:
  RESISTOR:
    names: [CHIP|FILM|WIREWOUND|POWER|SHUNT|SENSE|FIXED|FUSE|FUSIBLE|LOAD|BRAKING RESISTOR|RESISTORS]
    hints:
      - words: [RESISTOR|RESISTORS|RESISTER|RESISTERS]
        unless: &other_components ["%{other_components}"]
      - {words: [RESISTOR], needs: ['%{ohms}', '%{watts}'], max_words: 10, unless: [TRANSISTOR|TRANSISTORS|RELAY|DIODE|MOSFET]}
      - words: [RES|RESI|RESIS|RESIST|RESISTO|RSTR|RESISTANCE|RST|WIDERSTAND]
        needs: ['%{ohms}|%{percent}|%{chip_size}|%{watts}|[\d.]+M']
        unless: ["%{other_components}", HI|HIGH|LOW RES, TV|MONITOR|CAMERA|AUDIO|HD|UHD|HEAT|WATER|FIRE]
      - {needs: ['%{ohms}', '%{percent}|%{chip_size}', '%{watts}|%{chip_size}|SMD|FILM'], max_words: 14, max_unknown_words: 2, unless: [
          "%{other_components}", FERRITE|BEAD|BEADS|FILTER|FILTERS|CHOKE|NTC|PTC|POT|TRIMMER|BALUN|ATTENUATOR]}
    unless: &collections ["%{collections}"]
  CAPACITOR:
    names: [CERAMIC|ELECTROLYTIC|TANTALUM|FILM|POLYMER|MICA|SAFETY|RUN|LAYER CAPACITOR|CAPACITORS, SUPERCAPACITOR|SUPERCAPACITORS]
    hints:
      - words: [CAPACITOR|CAPACITORS|CAPACITER|MLCC|MLCCS|SUPERCAP|KONDENSATOR]
        unless: *other_components
      - words: [CAP|CAPS|CAPA|CAPAC|CAPACI|CAPACIT|CAPACITO|CPCTR|ECAP|ELCO|ELKO|CONDENSER|TANT|TANTALUM|ELECTROLYTIC]
        needs: ['%{farads}|%{dielectrics}|CER']
        unless: *other_components
      - words: [CAP|CAPS]
        needs: ['[\d.]+[PNUF]|\d\d\d[JKMZ]?', '%{volts}|%{chip_size}']
        unless: *other_components
      - {needs: ['%{farads}', '%{volts}|%{percent}|%{dielectrics}|%{chip_size}'], max_words: 12, max_unknown_words: 2, unless: [
          "%{other_components}", FILTER|FILTERS|CHANNEL|N-CHANNEL|P-CHANNEL|ARRESTER|GDT|HP|RPM|MOTOR|PUMP|BIDIRECTIONAL|UNIDIRECTIONAL]}
      - {needs: ['%{farads}'], max_words: 2}
      - {needs: ['[\d.]+[PNU]|\d\d\d[JKMZ]?', '%{dielectrics}'], max_words: 8}
    exclusions: [CAPACITOR|CAP START|RUN, SPLIT|SWITCHED CAPACITOR]
    unless: *collections
  INDUCTOR:
    names: [POWER|CHIP|FIXED|RF|MULTILAYER|WIREWOUND INDUCTOR|INDUCTORS]
    hints:
      - words: [INDUCTOR|INDUCTORS|INDUCTER]
        unless: *other_components
      - words: [IND|INDU|INDUC|INDUCT|INDUCTO|INDCTR|INDUCTANCE|CHOKE|CHOKES|COIL|COILS|TOROID]
        needs: ['%{henries}|[\d.]+[NUH]|\d+[NU]\d+|\d?R\d\d?(?:UH)?|%{chip_size}']
        unless: *other_components
      - {needs: ['%{henries}', '%{percent}|%{chip_size}|[\d.]+M?A|SMD|SHIELDED'], max_words: 12, max_unknown_words: 2, unless: [
          "%{other_components}", FILTER|FILTERS|MOTOR]}
      - {needs: ['[\d.]+[NU]H'], max_words: 2}
    unless: *collections

vocabulary: [GENERAL PURPOSE, AUTOMOTIVE, PRECISION, FIXED, MOLDED, FERRITE, SMD, SMT, ROHS, METRIC, CHIP, TOL, CASE, DC, AC]

replacements:
  RESISTOR: [RES, RESISTORS, RESISTER, RESIS, RSTR]
  CAPACITOR: [CAP, CAPS, CAPACITORS, CPCTR]
  INDUCTOR: [IND, INDUCTORS, INDCTR]
  CERAMIC: [CER, CERM, CRM]
  CERAMIC CAPACITOR: [MLCC, MLCCS, MULTILAYER CERAMIC CAPACITOR|CAPACITORS, MULTILAYER CERAMIC CAPACITOR|CAPACITORS MLCC]
  TANTALUM: [TANT, TANTAL]
  ELECTROLYTIC: [ELEC, ELECT, ELECTRO, LYTIC, ELCO, ELKO]
  SMD: [SMT, SURFACE MOUNT, SMD/SMT]
  THROUGH HOLE: [THT, T/H, TH, THRU, THRU HOLE, LEADED, 插件]
  WIREWOUND: [WW, W/W, WIRE WOUND]
  POWER: [PWR]
  SHIELDED: [SHIELD, SHLD]
  UNSHIELDED: [UNSHIELD, UNSHLD]
  MULTILAYER: [MULTI LAYER, MLTLYR]
  RADIAL: [RAD]
  # Sizes that look like resistances.
  0201: [R0201]
  0402: [R0402]
  0603: [R0603]
  0805: [R0805]
  1206: [R1206]
  1210: [R1210]
  1812: [R1812]
  2010: [R2010]
  2512: [R2512]
  0603 METRIC: [0603M]
  1005 METRIC: [1005M]
  1608 METRIC: [1608M]
  2012 METRIC: [2012M]
  3216 METRIC: [3216M]
  3225 METRIC: [3225M]
  KOHM: [K OHM|OHMS|Ω, KILO OHM|OHMS, KILOHM, KILOHMS, KILOOHM]
  MOHM: [M OHM|OHMS|Ω]
  MEGOHM: [MEG|MEGA OHM|OHMS, MEGOHMS, MEGAOHM, MEGAOHMS]
  MILLIOHM: [MILLI OHM|OHMS, MILLIOHMS]

units:
  V:
    kind: voltage
    spellings: {V: 1, VDC: 1, VAC: 1, WV: 1, WVDC: 1, DCV: 1, VOLT: 1, VOLTS: 1, KV: 1000, KVDC: 1000, KVAC: 1000}
    attached: {VOLTSDC: 1, VOLTSAC: 1, VRMS: 1}
    infix: {V: 1}
  W: {kind: power, spellings: {W: 1, MW: 0.001, WT: 1}, infix: {W: 1}}
  A: {kind: current, spellings: {A: 1, MA: 0.001, ADC: 1}}
  PPM: {kind: drift, spellings: {PPM: 1, PPM/°C: 1, PPM/C: 1, PPM/K: 1, PPM/DEGC: 1}}

rules:
  - name: tolerance of a small value
    layer: 40
    scope: [CAPACITOR, INDUCTOR]
    pattern: '± ?(?P<amount>%{decimal}) ?(?P<unit>PF|NH)'
    set: {tolerance_absolute: "{amount|number}{unit}"}
    standard: "±{amount|number}{unit}"
  - {name: tolerance, layer: 50, quantity: share, attribute: tolerance_pct}
  - {name: rated voltage, layer: 50, quantity: voltage, attribute: voltage_v}
  - name: package
    layer: 50
    attribute: package
    standard: "{value}"
    in_base: false
    words:
      "008004": []
      01005: [01005, 0402 METRIC]
      0201: [0201, C0201|L0201, 0603 METRIC]
      0402: [0402, C0402|L0402, 1005 METRIC]
      0603: [0603, C0603|L0603, 1608 METRIC]
      0805: [0805, C0805|L0805, 2012 METRIC]
      1206: [1206, C1206|L1206, 3216 METRIC]
      1210: [1210, C1210|L1210, 3225 METRIC]
      1008: [1008, 2520 METRIC]
      0806: [0806, 2016 METRIC]
      1812: [1812, C1812|L1812, 4532 METRIC]
      2010: [2010, 5025 METRIC]
      2512: [2512, 6332|6432 METRIC]
      2220: [2220, C2220, 5750 METRIC]
      1411: [1411, 3528 METRIC]
      2312: [2312, 6032 METRIC]
      2917: [2917, 7343 METRIC]
  - name: rarer package
    layer: 50
    attribute: package
    in_base: false
    words: [0102, 0204, 0207, 0302, 0303, 0306, 0404, 0406, 0504, 0505, 0508, 0606, 0612, 0804, 0815, 0830, 1007, 1020, 1111,
            1212, 1218, 1225, 1515, 1616, 1806, 1808, 1825, 2020, 2211, 2225, 2412, 2615, 2725, 2728, 2816, 2817, 2818, 2824,
            2920, 2924, 3640, 3920, 3921, 4527, 5930, 5931]
  - name: package in another notation
    layer: 50
    attribute: package
    unless: {package: "*"}
    standard: "{value}"
    in_base: false
    words: {0402: [1005, 402], 0603: [1608, 603], 0805: [2012, 805], 1206: [3216], 1210: [3225], 1812: [4532]}
  - {name: mounting, layer: 50, attribute: mounting, words: {SMD: SMD, THROUGH HOLE: [THROUGH HOLE, AXIAL, RADIAL]}}
  - {name: compliance note, layer: 50, words: [ROHS, ROHS COMPLIANT, LEAD|PB FREE], standard: "", in_base: false}

identifying: [tolerance_pct, tolerance_absolute, package, mounting]

examples:
  - {text: "Chip resistor 0201 (0603 Metric) 1k", expect: {package: 0201}}
  - {text: RADIATOR CAP 16 PSI, expect: {category: ""}}
  - {text: CRYSTAL 16MHZ 18PF 20% SMD, expect: {category: ""}}
  - {text: RELAY 12V WITH RESISTOR, expect: {category: ""}}
