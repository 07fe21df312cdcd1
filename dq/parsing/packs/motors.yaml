# Electric motors. Frames follow NEMA MG 1 and IEC 60072.
scope: [MOTOR]

definitions:
  horsepower: '(?:\d{1,3}|\d{0,3}\.\d+|[\d./-]*/[\d.]+)-?(?:HP|H\.P|KW|KWHP|HORSEPOWER)'
  revolutions: '[\d/-]*RPM|.*MINRPM|\d+R/MIN'
  motor_trait: 'TEFC|TENV|TEAO|TEBC|ODP|OPSB|XPFC|[13]-?(?:PH|PHASE)|PHASE|[56]0HZ|NEMA|IE[1-4]|(?:48|56|[1-4]\d\d)(?:T|TC|C|JM|TS)'
  nema_frame: >-
    (?:42|48|56|66|14[35]|18[24]|20[34]|21[35]|22[45]|25[46]|28[46]|32[46]|36[45]|40[45]|44[3-9]|50[45]|500[89]|501[0-2]|58[0-9]\d?)
  nema_suffix: '(?:T|TS|U|US)?(?:C|D|H|J|JM|JP|HP|LP|VP|P|N|R)?[YZ]{0,2}'
  iec_frame: '(?:56|63|71|80|90|100|112|132|160|180|200|225|250|280|315|355)'
  motor_volts: '(?:12|24|36|48|90|1[0-9]\d|2[0-7]\d|3[48]0|4[0-8]\d|5[057][05]|6[069]0|2300|4000|4160)'
  driven_machines: "PUMP|COMPRESSOR|GRINDER|SANDER|SAW|ROUTER|DRILL|BLENDER|MIXER|VACUUM|TREADMILL|ENGINE|OUTBOARD|MOWER|\
    GEARBOX|REDUCER|GENERATOR|WINCH|HOIST|VFD|STARTER|CONTACTOR|SWITCH|RELAY|HDD|SAS|SATA|SCSI|LAPTOP|SERVER"

categories:
  MOTOR:
    names: [ELECTRIC|INDUCTION|STEPPER|SERVO|GEAR|AC|DC|BLOWER|WIPER MOTOR|MOTORS, GEARMOTOR|GEARMOTORS|SERVOMOTOR]
    hints:
      - words: [MOTOR|MOTORS|MTR|MOT|ELEKTROMOTOR]
        needs: ['%{horsepower}|%{revolutions}|%{motor_trait}|HP|KW|RPM|(?:HP|KW|RPM)=.+']
        or_alone: true
      - {words: [MOTOR|MOTORS|MTR], needs: ['%{volts}'], unless: ["%{driven_machines}", CORDLESS|TOY|SCOOTER|BIKE]}
      - {needs: ['%{horsepower}|HP', 'TEFC|TENV|TEAO|TEBC|ODP|OPSB|XPFC'], max_words: 30, unless: [PUMP|COMPRESSOR|GRINDER]}
      - {needs: ['%{horsepower}', '%{revolutions}|%{motor_trait}|1/MIN|1[17]\d[05]|3[456]\d[05]|1800'], max_words: 20, unless: ["%{driven_machines}", DRIVE|INVERTER|HEATER|FAN]}
      - {needs: [HP|KW, RPM, '[1-3]\d\d[05]|8\d[05]'], max_words: 20, unless: ["%{driven_machines}", DRIVE|INVERTER|HEATER|FAN]}
      - {needs: ['%{revolutions}', '[13]PH|TEFC|TENV|ODP', '%{volts}|[56]0HZ|\d+TC?'], max_words: 20, unless: ["%{driven_machines}", FAN]}
    exclusions:
      - MOTOR|MOTORS OIL|MOUNT|MOUNTS|BASE|BRUSH|BRUSHES|STARTER|STARTERS|CONTROL|CONTROLLER|CONTROLLERS|DRIVER|DRIVERS|DRIVE|DRIVES|PROTECTOR|PROTECTION|CIRCUIT|CABLE|PULLEY|COUPLING|BRACKET|SPEED|RATED|RUN|HOME|VEHICLE
    unless: ["%{collections}", IC|ICS|DRIVER|DRIVERS|MOSFET|MOSFETS|CONTACTOR|BREAKER|WASHING|WASHER|DRYER|DISHWASHER|FREEZER|FRIDGE|CLEANER|BLENDER|LENS|CAMERA|GREASE|OUTBOARD]

# These may stand before their number, as on a nameplate.
labels: [HP, H.P, HORSEPOWER, KW, RPM, V, VOLT, VOLTS, HZ, HERTZ, PH, PHASE]

vocabulary: [HP, KW, RPM, PH, HZ, FRAME, NEMA, IEC, POLE, "56C|143T|145T|182T|184T|213T|215T|254T|256T|284T|286T"]

replacements:
  MOTOR: [MTR, MOT, MOTORS]
  HP: [H.P, HORSEPOWER, HORSE POWER]
  FRAME: [FR, FRM, FRAME SIZE]
  1PH: [SINGLE PHASE|PH, SINGLE-PHASE, SGL PH|PHASE, 1~, 1Ø, 1 Ø, 1AC, 1 AC]
  3PH: [THREE PHASE|PH, THREE-PHASE, POLYPHASE, 3~, 3Ø, 3 Ø, 3AC, 3 AC]
  TEFC: [TOTALLY ENCLOSED FAN COOLED, T.E.F.C]
  TENV: [TOTALLY ENCLOSED NON VENTILATED|VENT, TOTALLY ENCLOSED NONVENTILATED]
  TEAO: [TOTALLY ENCLOSED AIR OVER]
  ODP: [OPEN DRIP PROOF, OPEN DRIPPROOF, DRIP PROOF, DRIPPROOF]

units:
  HP: {kind: shaft power, mixed: true, spellings: {HP: 1, HORSEPOWER: 1, H.P: 1}}
  W: {kind: power, spellings: {W: 1}}
  HZ: {kind: frequency, spellings: {CYCLE: 1, CYCLES: 1, CY: 1, CYC: 1}}
  PH: {kind: phases, spellings: {PH: 1, PHASE: 1, PHASES: 1}}
  L: {kind: frame length, attached: {L: 1}}
  RPM: {kind: speed, spellings: {MIN-1: 1, /MIN: 1, U/MIN: 1}}

rules:
  - name: phases, hertz and volts
    layer: 40
    pattern: '(?P<phases>[13])(?:PH)?[/-](?P<hertz>[56]0)(?:HZ)?[/-](?P<all>(?:%{motor_volts}[-/])*%{motor_volts:top})V?'
    set: &supply {phases: "{phases}", frequency_hz: "{hertz}", voltage_v: "{top}", voltages: "{all}"}
    standard: &supply_words "{phases}PH {hertz}HZ {all}V"
  - name: volts, phases and hertz
    layer: 40
    pattern: '(?P<all>(?:%{motor_volts}[-/])*%{motor_volts:top})V?[/-](?P<phases>[13])(?:PH)?[/-](?P<hertz>[56]0)(?:HZ)?'
    set: *supply
    standard: *supply_words
  - name: volts, hertz and phases
    layer: 40
    pattern: '(?P<all>(?:%{motor_volts}[-/])*%{motor_volts:top})V?[/-](?P<hertz>[56]0)(?:HZ)?[/-](?P<phases>[13])(?:PH)?'
    set: *supply
    standard: *supply_words
  # voltage_v is a number, so it holds the last, and highest, of several.
  - name: several voltages
    layer: 40
    pattern: '(?P<all>(?:%{motor_volts}V?[-/]+)+%{motor_volts:top})(?: ?(?:V|VAC|VDC|VOLTS?))?'
    set: {voltage_v: "{top}", voltages: "{all}"}
    standard: "{all}V"
  - {name: both frequencies, layer: 40, pattern: '(?:50[-/]+60|60[-/]+50) ?HZ', set: {frequency_hz: 60}, standard: 50/60HZ}
  - {name: several speeds, layer: 40, pattern: '(?P<first>\d{3,4})(?:[-/]+\d{3,4})+ ?RPM', set: {speed_rpm: "{first}"}}
  - {name: speed per minute, layer: 40, pattern: '(?P<rpm>\d{3,4}) 1/MIN(?:RPM)?', set: {speed_rpm: "{rpm}"}, standard: "{rpm}RPM"}
  - {name: horsepower, layer: 45, quantity: shaft power, attribute: power_hp}
  - {name: speed, layer: 45, quantity: speed, attribute: speed_rpm}
  - {name: supply frequency, layer: 45, quantity: frequency, attribute: frequency_hz}
  - {name: supply voltage, layer: 45, quantity: voltage, attribute: voltage_v}
  - {name: phases, layer: 45, pattern: '(?P<n>[13])-?(?:PH|PHASES?)', set: {phases: "{n}"}, standard: "{n}PH"}
  - {name: motor watts, layer: 45, quantity: power, attribute: power_w}
  - name: horsepower and another rating
    layer: 46
    pattern: '(?P<hp>%{number})(?://|[-/,])(?:%{number}) ?(?:KW)?HP'
    set: &horsepower {power_hp: "{hp|number}"}
  - {name: labelled horsepower, layer: 46, pattern: 'HP(?: [-,]| ?=)? ?(?P<hp>%{number})', set: *horsepower, standard: "{hp|number}HP"}
  - {name: labelled speed, layer: 46, pattern: 'RPM(?: [-,]| ?=)? ?(?P<rpm>\d{2,5})', set: {speed_rpm: "{rpm}"}, standard: "{rpm}RPM"}
  - {name: labelled phases, layer: 46, pattern: '(?:PH|PHASES?)(?: [-,]| ?=)? ?(?P<n>[13])', set: {phases: "{n}"}, standard: "{n}PH"}
  - {name: labelled voltage, layer: 46, pattern: '(?:V|VOLTS?|VOLTAGE)(?:(?: ,)? | ?= ?)%{motor_volts:v}', set: {voltage_v: "{v}"}, standard: "{v}V"}
  - {name: labelled frequency, layer: 46, pattern: '(?:HZ|HERTZ|FREQ|FREQUENCY)(?: [-,]| ?=)? ?(?P<hz>[56]0)', set: {frequency_hz: "{hz}"}, standard: "{hz}HZ"}
  - {name: labelled kilowatts, layer: 46, pattern: 'KW(?: [-,]| ?=)? ?%{decimal:kw}', set: {power_w: "{kw|KW}"}, standard: "{kw|KW}W"}
  - name: labelled frame
    layer: 46
    pattern: '(?:(?:NEMA|IEC) )?FRAME(?: [-,])? (?P<frame>%{nema_frame}%{nema_suffix}|D?%{iec_frame}[SML]?[A-D]?)'
    set: &frame {frame: "{frame}"}
    standard: "{frame}"
  - name: frame
    layer: 46
    pattern: '(?:(?:NEMA|IEC) )?[LS]?(?P<frame>%{nema_frame}%{nema_suffix}|D?%{iec_frame}[SML][A-D]?|D%{iec_frame}[CD]?)(?: ?FRAME)?'
    set: *frame
    standard: "{frame}"
  - {name: metric frame, layer: 46, pattern: '(?:IEC )?%{iec_frame:frame} FRAME', set: *frame, standard: "{frame}"}
  - name: speed with no unit
    layer: 46
    unless: {speed_rpm: "*"}
    pattern: '(?:8[5-9]|90|11[3-9]|120|14[0-9]|150|17[0-9]|180|2[89]\d|300|3[45]\d|360)[05]|1075|1625'
    attribute: speed_rpm
    standard: "{value}RPM"
  - {name: poles, layer: 46, pattern: '(?P<n>[2468])[- ]?(?:P|POLES?)', set: {poles: "{n}"}, standard: "{n}POLE"}
  - name: enclosure
    layer: 50
    attribute: enclosure
    standard: "{value}"
    words: {TEFC: [], TENV: [], TEAO: [], TEBC: [], ODP: [ODP, DP, OPEN, OPSB], OAO: [OAO, OPEN AIR OVER], WPI: [], WPII: [],
            EXPLOSION PROOF: [EXPLOSION PROOF, XPFC, XPNV, EXPL, XP, TEXP, EPFC]}
  - name: horsepower from watts
    layer: 70
    set: {power_hp: "{power_w|nameplate_horsepower}"}

tables:
  # Makers pair these ratings; they do not convert them exactly.
  nameplate_horsepower: {120: 0.166666667, 180: 0.25, 250: 0.333333333, 370: 0.5, 550: 0.75, 750: 1, 1100: 1.5, 1500: 2, 2200: 3,
                         3000: 4, 3700: 5, 4000: 5.5, 5500: 7.5, 7500: 10, 11000: 15, 15000: 20, 18500: 25, 22000: 30,
                         30000: 40, 37000: 50, 45000: 60, 55000: 75, 75000: 100, 90000: 125, 110000: 150, 150000: 200}

identifying: [power_hp, phases, frequency_hz, frame, enclosure, poles]

examples:
  - text: 5HP, 1750RPM, 184T, TEFC
    expect: {category: MOTOR, power_hp: 5, speed_rpm: 1750, frame: 184T, enclosure: TEFC}
  - {text: MTR 1 1/2 HP 1725 230/460V 3 PH 56C, expect: {power_hp: 1.5, speed_rpm: 1725, voltage_v: 460, phases: 3, frame: 56C}}
  - {text: "Motor 0,75 kW 4-pole 400V 50Hz 90S", expect: {power_hp: 1, poles: 4, frequency_hz: 50, frame: 90S}}
  - {text: CAPACITOR START MOTOR 1/3HP 115/1/60, expect: {category: MOTOR, voltage_v: 115, phases: 1, frequency_hz: 60}}
  - {text: HP 5 RPM 1750, expect: {category: MOTOR, power_hp: 5, speed_rpm: 1750}}
  - {text: MOTOR OIL 10W30, expect: {category: ""}}
  - {text: BENCH GRINDER 1/2 HP 3450 RPM, expect: {category: ""}}
