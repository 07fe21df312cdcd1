# Screws, bolts, nuts and washers: how to tell them, and their shorthand. Sizes and features are in the sibling files.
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

vocabulary: [UNC, UNF, UNEF, UN, NC, NF, TPI, 2A, 2B, 3A, 3B, 6G, 6H, DIN, ISO, LONG, BY, PITCH, "NO", SAE, USS, DRIVE, POINT, ST, MM, IN]

replacements:
  SCREW: ["%{screw}"]
  BOLT: ["%{bolt}"]
  NUT: [NUTS, NT, NU]
  WASHER: ["%{washer}"]
  FLANGE NUT: [FLGNUT]
  HEAD: ["%{head}"]
  HEX: ["%{hex}"]
  SOCKET: ["%{socket}", HEX SOCKET, ALLEN]
  MACHINE: ["%{machine}"]
  CAP SCREW: [CAPSCREW|CAPSCREWS|CAPSCR, CS, C/S, CAP SCREW BOLT]
  SET SCREW: [SETSCREW|SETSCREWS|SETSCR|GRUBSCREW, GRUB SCREW]
  MACHINE SCREW: [MS, M/S]
  SHEET METAL SCREW: [SMS, SHT MTL|METAL SCREW, SM SCREW, METAL SCREW]
  WOOD SCREW: [WOODSCREW|WOODSCREWS, WD SCREW]
  THUMB SCREW: [THUMBSCREW|THUMBSCREWS]
  HEX HEAD: [HH, HXH, HXHD]
  HEX HEAD CAP: [HHC]
  HEX HEAD BOLT: [HEX BOLT, HHB, HB, HHMB, HEXBOLT, HEX BO]
  HEX HEAD CAP SCREW: [HHCS, HCS, HXCS, HEX CAP SCREW, HEX CAP SCREW BOLT]
  HEX HEAD MACHINE SCREW: [HHMS]
  HEX WASHER HEAD: [HWH, HEX WA|WSH HEAD]
  HEX WASHER HEAD SHEET METAL SCREW: [HWHSMS, HWSMS]
  SOCKET HEAD: [SH, SCH, SKH, SOCHD]
  SOCKET HEAD CAP SCREW: [SHCS, SHC, HSHCS, SOCKET CAP SCREW]
  LOW SOCKET HEAD CAP SCREW: [LHCS, LHSCS, LSHCS]
  BUTTON HEAD SOCKET CAP SCREW: [BHCS, SBHCS, BHSCS, BSHCS, BUTTON HEAD SOCKET CAP SCREW, BUTTON SOCKET CAP SCREW]
  FLAT HEAD SOCKET CAP SCREW: [FHCS, SFHCS, FHSCS, FSHCS, FLAT SOCKET CAP SCREW]
  SOCKET SET SCREW: [SSS, SHSS]
  SOCKET SET SCREW CUP POINT: [SSSCP]
  PAN HEAD MACHINE SCREW: [PHMS]
  PHILLIPS PAN HEAD MACHINE SCREW: [PPHMS, PPMS]
  PHILLIPS FLAT HEAD MACHINE SCREW: [PFHMS, PFMS]
  PHILLIPS ROUND HEAD MACHINE SCREW: [PRHMS]
  SLOTTED ROUND HEAD MACHINE SCREW: [SRHMS]
  FLAT HEAD MACHINE SCREW: [FHMS]
  ROUND HEAD MACHINE SCREW: [RHMS, RH MS|M/S]
  OVAL HEAD MACHINE SCREW: [OHMS]
  TRUSS HEAD MACHINE SCREW: [THMS]
  BINDING HEAD MACHINE SCREW: [BHMS]
  FLAT HEAD WOOD SCREW: [FHWS]
  ROUND HEAD WOOD SCREW: [RHWS, RH WOOD SCREW]
  PAN HEAD SHEET METAL SCREW: [PHSMS]
  FLAT HEAD SHEET METAL SCREW: [FHSMS]
  HEX FLANGE HEAD SCREW: [HHFS, HFS]
  HEX HEAD SET SCREW: [HHSS]
  HEX HEAD LAG SCREW: [HHLS]
  SQUARE HEAD SET SCREW: [SQHSS]
  SOCKET HEAD SHOULDER SCREW: [SHSB]
  HEX WASHER HEAD MACHINE SCREW: [HWHMS]
  PHILLIPS PAN HEAD SHEET METAL SCREW: [PPHSMS]
  PHILLIPS FLAT HEAD SHEET METAL SCREW: [PFHSMS]
  PHILLIPS TRUSS HEAD MACHINE SCREW: [PTHMS]
  PHILLIPS OVAL HEAD MACHINE SCREW: [POHMS]
  SLOTTED FLAT HEAD MACHINE SCREW: [SFHMS]
  SLOTTED PAN HEAD MACHINE SCREW: [SPHMS]
  PAN: [PN]
  PAN HEAD: [PNH, PANHEAD, PANHD]
  PHILLIPS PAN HEAD: [PPH, PHP]
  PHILLIPS FLAT HEAD: [PFH, FHP]
  FLAT: [FLT]
  FLAT HEAD: [FH, FLH, FL HEAD, FLATHEAD]
  ROUND: [RD, RND]
  ROUND HEAD: [RDH]
  BUTTON: [BTN, BUTT, BUT]
  BUTTON HEAD: [BH, BTNHD]
  OVAL: [OVL, OV]
  TRUSS: [TRS]
  FILLISTER: [FIL, FILL, FILSTR]
  COUNTERSUNK: [CSK, CSNK, CSUNK, C/SUNK, CTSK, CTRSK, COUNTER SUNK, COUNTER-SUNK, "C'SUNK", COUNTERSINK]
  FLANGE: [FLG, FLNG, FLANGED]
  SQUARE: [SQ, SQR]
  SHOULDER: [SHLDR, SHLD, SHDR]
  CARRIAGE: [CARR, CRG, CARRG]
  CARRIAGE BOLT: [CB, C/B, CARRIAGE BO]
  EYE BOLT: [EYEBOLT|EYEBOLTS]
  U BOLT: [UBOLT|UBOLTS]
  PHILLIPS: [PHIL, PHILL, PHILIPS, PHL, PHLP, PHLPS, PHPS, PH, CROSS RECESS|RECESSED]
  POZIDRIV: [POZI, POZ, POZIDRIVE, PZ]
  SLOTTED: [SLOT, SLTD, SLT, SLOTD]
  DRIVE: [DR, DRV]
  POINT: [PT, PNT]
  SELF TAPPING: [S/T, SELFTAPPING, SELF TAP|TAPP|TPG, SLF TAP|TPG]
  TAPPING: [TAPP, TPG]
  SELF DRILLING: [TEK, TEKS, SELFDRILLING, SELF DRILL|DRL]
  DRYWALL: [DRY WALL]
  THREAD: [THD, THRD, THR, THREADS, THDS]
  FULL THREAD: [FULLY THREADED|THD|THRD, FULL THREADED, F/T, FTHD, ALL THREAD]
  PARTIAL THREAD: [PARTIALLY|PART THREADED, P/T]
  LONG: [LG, LNG]
  LOCK: [LK, LCK, LOCKING]
  LOCK NUT: [LOCKNUT|LOCKNUTS, LKNUT, LCKNUT, LOCK N]
  NYLON INSERT: [NYLOCK, NYLOC, NYLOK, ESNA, NYL|NYLON INS|INSRT|INSERT|INSERTED]
  NYLON INSERT LOCK NUT: [NYLON LOCK NUT, LOCK NUT NYLON, LOCK NUT NYLON INSERT]
  HEX NUT: [HEXNUT, HXNUT, HEX N, HN, FHN, FIN|FINISHED HEX NUT]
  HEAVY HEX NUT: [HHN]
  WING NUT: [WINGNUT|WINGNUTS]
  TEE NUT: [TEENUT|TEENUTS, T NUT]
  RIVET NUT: [RIVNUT, NUTSERT]
  LOCK WASHER: [LOCKWASHER|LOCKWASHERS|LKWSHR|LWSHR|LOCKWSHR|LKWASH, LW, L/W, LOCK WAS|WA]
  SPLIT LOCK WASHER: [SLW]
  FLAT WASHER: [FLATWASHER|FLATWASHERS|FWSHR, FW, F/W, FL WASHER, FLAT WAS|WA]
  FENDER: [FNDR]
  INTERNAL: [INT]
  EXTERNAL: [EXT]
  TOOTH: [TOOTHED, TTH]
  SERRATED: [SERR]
  HARDENED: [HRD, HDN, HRDN, THRU HARDENED]
  METRIC: [MET, MTRC]
  COARSE: [CRSE, COURSE]
  GRADE: [GR, GRD, GDE]
  CLASS: [CL, CLS, PROPERTY CLASS]
  STAINLESS STEEL: [SS, S.S, STNL, STLS, CRES, INOX, ST/ST, ST STL|STEEL, STAINLESS STEEL STEEL]
  BRASS: [BRS]
  BRONZE: [BRZ]
  NYLON: [NYL]
  ALLOY: [ALY]
  ZINC PLATED: [ZINC, ZN, ZP, ZC, Z/P, ZNC, ZPL, BZP, A2K, A3K, VERZINKT, ZINC|ZN|ZNC|ZC PL|PLT|PLTD|PLATE|PLATED|PLATING|FINISH, CLEAR|BRIGHT ZINC]
  ZINC PLATED YELLOW: [ZY, YZ, YZP, ZYC, YZN, YELLOW|YEL|YLW ZINC|ZN, YELLOW ZINC PLATED, ZINC|ZN YELLOW|YEL|YLW]
  PLATED: [PLTD, PLT]
  ZINC FLAKE: []
  GALVANIZED: [HDG, GLV, H.D.G, HD GALV, HOT DIP|DIPPED GALVANIZED|GALVANISED|GALV]
  BLACK OXIDE: [BO, B/O, BLKOX, BLK|BLACK OX|OXD|OXIDE]
  PLAIN: [PLN, PLAIN FINISH, UNPLATED, SELF COLOUR]
  CADMIUM: [CAD]
  CADMIUM PLATED: [CD PL|PLT|PLTD|PLATED]
  PHOSPHATE: [PHOS]
  PASSIVATED: [PASS, PSVT]
  LEFT HAND: [LHT]
  # Threads typed with a slash.
  2-56: [2/56, "#2/56"]
  4-40: [4/40, "#4/40"]
  6-32: [6/32, "#6/32"]
  8-32: [8/32, "#8/32"]
  10-24: [10/24, "#10/24"]
  10-32: [10/32, "#10/32"]
  12-24: [12/24, "#12/24"]
  1/4-20: [1/4/20]
  1/4-28: [1/4/28]
  5/16-18: [5/16/18]
  3/8-16: [3/8/16]
  1/2-13: [1/2/13]
  # Threads typed with no dash. Alone, 440 is a steel.
  2-56 X: [256 X]
  4-40 X: [440 X]
  6-32 X: [632 X]
  8-32 X: [832 X]
  10-24 X: [1024 X]
  10-32 X: [1032 X]
  # National fine, and not nanofarads.
  1/4 NF: [1/4NF]
  5/16 NF: [5/16NF]
  3/8 NF: [3/8NF]
  7/16 NF: [7/16NF]
  1/2 NF: [1/2NF]
  9/16 NF: [9/16NF]
  5/8 NF: [5/8NF]
  3/4 NF: [3/4NF]
  7/8 NF: [7/8NF]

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
