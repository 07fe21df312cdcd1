# Screws, bolts, nuts and washers: how to tell them. Shorthand, sizes and features are in the sibling files.
scope: [SCREW, BOLT, NUT, WASHER]

definitions:
  screw: SCREW|SCREWS|SCR|SCRS|SCRW|SCRWS|SCW|SCRE|SREW|SCEW
  bolt: BOLT|BOLTS|BLT|BLTS|BOL
  nut: NUT|NUTS
  washer: WASHER|WASHERS|WSHR|WSHRS|WASH|WASHE|WSH|WASHR|WSHER|WHSR|WSR
  nut_kind: HEX|HX|LOCK|JAM|WING|FLANGE|ACORN|CASTLE|COUPLING
  washer_kind: FLAT|LOCK|FENDER|SPLIT|SPRING
  head: HEAD|HD|HED|HEADED
  hex: HEX|HX|HEXAGON|HEXAGONAL
  socket: SOCKET|SOC|SKT|SCKT|SOCK|SKT|SOCKT
  machine: MACHINE|MACH|MCH|MACHN|M/C
  screw_codes: "HHCS|SHCS|BHCS|FHCS|BHSCS|FHSCS|BSHCS|FSHCS|LHCS|LHSCS|LSHCS|HSHCS|SHSS|SSS|SSSCP|HHMS|PHMS|FHMS|RHMS|\
    OHMS|THMS|BHMS|PPHMS|PFHMS|PRHMS|SRHMS|PPMS|PFMS|FHWS|RHWS|PHSMS|FHSMS|HWHSMS|HWSMS|HXCS|SHC|HCS|\
    SBHCS|SFHCS|HHFS|HFS|HHSS|SQHSS|PPHSMS|PFHSMS|SFHMS|SPHMS|PTHMS|POHMS|HWHMS|SHSB|HHLS"
  fastener_size: >-
    M\d\d?(?:\.\d)?(?:-[\d.]+)?|(?:\d-)?\d\d?/(?:2|4|8|16|32|64)(?:"|IN|INCH)?(?:-\d\d?)?|#\d\d?(?:-\d\d)?|%{thread_word}|M\d\d?/\d{1,3}|\d/\d\d?(?:/\d\d|U?N[CF])
  thread_word: >-
    M-?\d\d?(?:\.\d)?(?:-[\d.]+)?|(?:(?:\d-)?\d\d?/(?:2|4|8|16)|0?\.\d{2,4}|1|1\.\d+)(?:"|IN)?-\d\d?(?:"|UN[CF]?|N[CF])?|#?(?:0-80|2-56|4-40|5-40|[68]-32|1-(?:64|72)|3-48|[68]-(?:15|18|20|36|40)|10-(?:12|16|24|32)|12-(?:11|14|24|28)|14-1[04]|(?:6|8|10)/32)(?:UN[CF]?)?
  fastener_trait: >-
    HEXA?G?O?N?|HX|METRIC|ZINC|ZN|ZP|GALV\w*|HDG|SS|SST|BRASS|NYLON|PHIL\w*|TORX|POZI\w*|SLOTTED|SEMS|FLANGED?|THREADE?D?|UN[CF]|DIN|ISO|.*(?:DIN|ISO)\d{3,5}.*|GR\d|ZY|ZC|SAE|USS|CSK|COUNTERSUNK|KNURLED|SERRATED|PLATED|18-8|\d+/(?:BX|PK|BG)
  head_word: "HEAD|HD|CSK|PHIL|PHILLIPS|PAN|PNH|FLH|TRUSS|SOC|SKT|HXHD|HH|SHC|PPH|PFH|PRH|PTH|HWH|FH|BH|PH|\\dPH|SH|FLATHEAD|PANHEAD"
  fastener_tools: "DRIVER|DRIVERS|SCREWDRIVER|SCREWDRIVERS|NUTDRIVER|CUTTER|CUTTERS|EXTRACTOR|EXTRACTORS|REMOVER|WRENCH|\
    SPANNER|SPLITTER|SETTER|RUNNER|RIVETER|TOOL|TOOLS|PLIERS|GUN|BIT|BITS|CHECKER|THREADLOCKER|LOOSENER|COMPRESSOR"
  # Goods that have screws or nuts among their features.
  fastener_hosts: "SWITCH|SWITCHES|TERMINAL|TERMINALS|CONNECTOR|CONNECTORS|CLAMP|CLAMPS|RELAY|RELAYS|FUSEHOLDER|FUSE|BREAKER|\
    BULB|LAMP|BUZZER|CAPACITOR|CAPACITORS|RESISTOR|RESISTORS|POTENTIOMETER|SENSOR|SENSORS|MODULE|MODULES|ANTENNA|VALVE|\
    PUMP|CONVEYOR|JACKS|SHACKLE|HEATSINK|COOLER|CAMERA|LENS|TRIPOD|CABLE|CABLES|ADAPTER|HOLDER|LUG|DIODE|DIODES|THYRISTOR|\
    THYRISTORS|RECTIFIER|TRIAC"

categories:
  SCREW:
    names:
      - "CAP|SET|WOOD|LAG|DECK|DRYWALL|TAPPING|TAP|TEK|TEKS|GRUB|THUMB|SHOULDER|METAL|CONCRETE|COACH|CHIPBOARD|DRILLING|SEMS %{screw}"
      - "%{machine} %{screw}"
      - "%{head} %{screw}"
      - CAP SCREW|SCREWS|SCR BOLT|BOLTS
      - SOCKET|BUTTON|THREAD|SECURITY|CAPTIVE SCREW|SCREWS
      - CAPSCREW|CAPSCREWS|CAPSCR|SETSCREW|SETSCREWS|SETSCR|WOODSCREW|WOODSCREWS|GRUBSCREW
      - HHCS|SHCS|BHCS|FHCS|BHSCS|FHSCS|PHMS|FHMS|RHMS|HHMS|PPHMS
    hints:
      - words: [SCREW|SCREWS|SCRW|SCRWS|THUMBSCREW|THUMBSCREWS]
        needs: ['%{fastener_size}|%{fastener_trait}|%{head_word}|X|\d+MM|MACHINE|CAP|SET|WOOD|TAPPING']
        unless: &hosts ["%{fastener_hosts}"]
        or_alone: true
      - words: ["%{screw}", "%{screw_codes}", SMS|MS|CS|TEK|TEKS|STS|SDS|M/S|C/S|S/T]
        needs: ['%{fastener_size}|%{thread_word}', X]
        max_words: 14
        unless: *hosts
      - words: ["%{screw}", "%{screw_codes}", SMS|TEK|TEKS]
        needs: ['%{fastener_size}|%{fastener_trait}|%{head_word}|X']
        max_words: 12
        unless: *hosts
      # With a thread and a length it is the screw itself, whatever it is for.
      - {words: ["%{screw}"], needs: ['%{thread_word}', X], max_words: 12}
      - {words: [SCREW|SCREWS], needs: &boxed [/, BOX|BAG|PACK], unless: *hosts}
      - {words: [SCREW], needs: [','], max_words: 6, max_unknown_words: 2, unless: *hosts}
      - {words: [DIN 912|7991|7985|965|963|84|85|913|914|915|916|7981|7982|7380|7984, ISO 4762|7380|10642|7045|7046|4026|4029], needs: &metric ['M\d.*'],
         unless: ["%{bolt}"]}
      - {words: [SOCKET CAP|SET|BUTTON|FLAT|SHOULDER], needs: ['%{thread_word}|\d+MM', X], unless: *hosts}
      # The noun is unsaid, or was cut off.
      - {needs: ['%{thread_word}', X, '(?:[\d./-]+)(?:"|MM)?'], max_words: 3}
      - needs: ['%{thread_word}|#\d\d?', X, '%{head_word}|CAP|SET|BUTTON|SOCKET|ALLEN']
        max_words: 10
        unless: ["%{fastener_hosts}", RIVET|STUD|PIN|PLUG|ROD|INSERT|KNOB|ANCHOR|WHEEL|DISC|BRUSH|PAD|TAP|DIE|FITTING|PIPE|HOSE]
    exclusions:
      - "%{screw} SIZE|SZ|ANCHOR|ANCHORS|COVER|COVERS|GROMMET|HOLE|HOLES|MOUNT|LOCK|CONNECTION|IN|ON|TOP|BASE|PLUG|JACK|PIN|GAUGE"
      - SET SCREW CONNECTOR|CONNECTORS|COUPLING|COLLAR|LOCKING|LUG
      - SCREW LENGTH|MACHINE DRILL
      - BALL|LEAD|EDISON SCREW
    # Bearings and collars are locked by set screws.
    unless: ["%{fastener_tools}", "%{collections}", BORE DIAMETER|DIA, PILLOW BLOCK, SHAFT COLLAR|COLLARS]
  BOLT:
    names:
      - "%{hex} %{bolt}"
      - "%{head} %{bolt}"
      - "CARRIAGE|CARR|LAG|TAP|FLANGE|EYE|PLOW|ELEVATOR|SHOULDER|STOVE|MACHINE|ANCHOR|COACH|STRUCTURAL|HANGER|TOGGLE|STUD|CAP %{bolt}"
      - EYEBOLT|EYEBOLTS|UBOLT|UBOLTS|HEXBOLT
    hints:
      - words: [BOLT|BOLTS]
        needs: &bolt_signs ['%{fastener_size}|%{fastener_trait}|%{head_word}|X|CARRIAGE|GRADE']
        unless: *hosts
        or_alone: true
      - {words: ["%{bolt}"], needs: *bolt_signs, max_words: 12, unless: *hosts}
      - {words: ["%{bolt}"], needs: ['%{thread_word}', X], max_words: 12}
      - {words: ["%{bolt} M"], needs: ['\d\d?X?'], max_words: 6, unless: *hosts}
      - {words: [BOLT|BOLTS], needs: *boxed, unless: *hosts}
      - {words: [BOLT], needs: [','], max_words: 6, max_unknown_words: 1, unless: *hosts}
      - {words: [DIN 931|933|960|961|603|6921, ISO 4014|4017], needs: *metric, unless: ["%{screw}"]}
      - {words: [HEX|HX|CARRIAGE|FLANGE|LAG|EYE BO], needs: [X], max_words: 6, unless: ["%{screw}"]}
      - words: [U|J BOLT|BOLTS]
        unless: *hosts
      - words: [HHB|HHMB|HB|CB|C/B|CARRIAGE|CARR|CRG|LAG]
        needs: ['%{fastener_size}', X]
        max_words: 10
      - needs: ['%{thread_word}', X, 'HEX|HX|FLANGE|GR|GRADE|GR?[258]|8\.8|10\.9|12\.9|A325|A307']
        max_words: 12
        unless: ["%{fastener_hosts}", RIVET|STUD|STUDS|PIN|PLUG|ROD|INSERT|STANDOFF|SPACER|COUPLING|ANCHOR|WHEEL|DISC|TAP|DIE|NIPPLE]
    exclusions:
      - "%{bolt} SIZE|SZ|CIRCLE|HOLE|HOLES|ON|DOWN|PATTERN|MOUNT|RETAINER|RETAINERS|COVER|SNAP|ACTION|GAUGE"
      - DEAD|BARREL|LIGHTNING|SLIDE BOLT
    unless: &not_fasteners ["%{fastener_tools}", "%{collections}"]
  NUT:
    names:
      - "%{hex} %{nut}"
      - "LOCK|JAM|WING|FLANGE|ACORN|CAP|COUPLING|CASTLE|SQUARE|CAGE|KEP|KEPS|TEE|NYLOCK|NYLOC|RIVET|WELD|LUG|STOP|DOME|SLOTTED %{nut}"
      - "%{machine} %{screw} %{nut}"
      - LOCKNUT|LOCKNUTS|WINGNUT|WINGNUTS|HEXNUT|TEENUT|RIVNUT|NUTSERT|PUSHNUT|CAPNUT|JAMNUT|HXNUT|LKNUT|LCKNUT|FLGNUT
    hints:
      - words: ["%{nut}"]
        needs: ['%{fastener_size}|%{fastener_trait}|\d+MM|LOCK|JAM|WING']
        unless: *hosts
        or_alone: true
      - {words: ["%{nut}"], needs: ['%{thread_word}'], max_words: 6}
      - {words: ["%{nut}"], needs: *boxed, unless: *hosts}
      - {words: [NUT], needs: [','], max_words: 6, max_unknown_words: 1, unless: *hosts}
      - {words: [DIN 934|985|982|439|936|1587|315|6923, ISO 4032|4035|7040|10511], needs: *metric}
      - {words: [NUT M], needs: ['\d\d?'], max_words: 6, unless: *hosts}
      # The noun was cut short.
      - {words: ["%{nut_kind} NU|N"], needs: ['%{thread_word}'], max_words: 6, unless: [X, "%{screw}", "%{bolt}"]}
      - words: [NYLOCK|NYLOC|NYLOK|ESNA|FHN|HHN|HN|NT|KEPS|STOVER]
        needs: ['%{thread_word}']
        max_words: 8
        unless: [X, "%{screw}", "%{bolt}"]
    exclusions: [WIRE NUT|NUTS, NUT SIZE|PLATE|MILK|BUTTER|BAR|BARS|MIX|FREE]
    unless: *not_fasteners
  WASHER:
    names:
      - "FLAT|FLT|LOCK|LK|FENDER|SPRING|SPLIT|STAR|TOOTH|SEALING|BELLEVILLE|WAVE|THRUST|FINISH|FINISHING|PLAIN|CRUSH|BEVEL|PENNY %{washer}"
      - LOCKWASHER|LOCKWASHERS|FLATWASHER|FLATWASHERS|LKWSHR|LWSHR|FWSHR|LOCKWSHR|LKWASH
    hints:
      - words: ["%{washer}"]
        needs: ['%{fastener_size}|%{fastener_trait}|\d+MM|FLAT|FLT|LOCK|SPLIT|FENDER|COPPER|RUBBER|ID|OD']
        unless: ["%{fastener_hosts}", DRYER|DRYERS|WASHING|LAUNDRY|SPIN|LOAD|LOADER|PRESSURE|PSI|WINDSHIELD|FLUID|NOZZLE|CAR|HAND|BODY|SOAP|BRUSH,
                 CU|CYCLE|CYCLES|STEAM|CAPACITY|ENERGY|FREESTANDING|INTEGRATED|PEDESTAL|SEMS|TEK]
        or_alone: true
      - {words: [WASHER|WASHERS], needs: *boxed, unless: *hosts}
      - {words: [WASHER], needs: [','], max_words: 3, max_unknown_words: 1, unless: [DRYER]}
      - {words: [DIN 125|125A|127|127B|9021|6798|6797|433, ISO 7089|7090|7093], needs: *metric}
      - {words: ["%{washer} M"], needs: ['\d\d?'], max_words: 4, unless: *hosts}
      - {words: ["%{washer_kind} WAS|WA"], needs: ['%{fastener_size}'], max_words: 6, unless: [X]}
      - {words: [FW|LW], needs: ['%{fastener_size}', '%{fastener_trait}|SPLIT|PLAIN'], max_words: 6}
      - {words: [F/W|L/W|SLW, SPLIT LOCK, SAE|USS FLAT], needs: ['%{fastener_size}'], max_words: 6}
    exclusions:
      - "%{washer} %{head}"
      - "%{washer} FACE|FACED|BASE|HOSE|PUMP|BOTTLE|RESERVOIR"
      - "%{hex} %{washer}"
      - PRESSURE|POWER|PARTS|DISH|JET WASHER|WASHERS|WASH
    unless: *not_fasteners

examples:
  - text: 1 1/8-12X4 HX HD CAP SCR-GR 8 ZINC PL(LE)
    expect: {category: SCREW, head_type: HEX HEAD, screw_type: CAP, dimensions: 1 1/8-12X4, grade: GR 8,
             finish: ZINC PLATED, diameter_mm: 28.575, length_mm: 101.6, threads_per_inch: 12,
             base_description: HEX HEAD CAP SCREW ZINC PLATED LE}
  - text: 1/2-13X4 1/2 HX HD FULL THRD CAP SCR GR 2
    expect: {category: SCREW, head_type: HEX HEAD, screw_type: CAP, dimensions: 1/2-13X4 1/2, grade: GR 2,
             length_mm: 114.3, base_description: HEX HEAD FULL THREAD CAP SCREW}
  - {text: "SCREWDRIVER #2", expect: {category: ""}}
  - {text: BOLT CUTTER 24IN, expect: {category: ""}}
  - {text: NUT DRIVER 8MM, expect: {category: ""}}
  - {text: SCR 600V 12A TO-220, expect: {category: ""}}
  - {text: Washer dryer 8kg 1400rpm stainless, expect: {category: ""}}
  - {text: Roasted cashew nuts 500g, expect: {category: ""}}
  - {text: TOGGLE SWITCH 1/2 IN WITH 2 SCREWS, expect: {category: ""}}
  - {text: "#8-32 MACHINE SCREW NUT", expect: {category: NUT}}
  - {text: "HEX WASHER HD SCREW #10 X 1", expect: {category: SCREW, head_type: HEX WASHER HEAD}}
