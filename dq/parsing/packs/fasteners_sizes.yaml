# Grades, diameters, threads and lengths, as they are written. Within a layer, the fuller forms come first.
scope: [SCREW, BOLT, NUT, WASHER]

definitions:
  inch_mark: '"|IN|INCH|INCHES'
  inch_fraction: '(?:[1-3][- .])?\d\d?/(?:2|4|8|16|32|64)'
  inch_diameter: '%{inch_fraction}|0?\.(?:0[6-9]\d{0,2}|[1-9]\d{1,3}|5)|[1-3]\.\d{2,4}'
  inch_length: '(?:\d\d?[-. ])?\d\d?/(?:2|4|8|16|32|64)|\d?\d?\.\d{1,4}|\d\d?'
  gauge: '0|[1-9]|1[0-24]|16|18|20|24'
  number_sign: '# ?|NO |NUMBER '
  gauge_tpi: '1[5689]|2[048]|3[26]|4[048]|56|64|72|80'
  threaded_gauge: '[0-8]|1[024]'
  inch_thread: '(?P<d>%{inch_diameter}|[12](?:\.0+)?)(?:%{inch_mark})? ?- ?%{tpi:t}"?'
  inch_run: '%{then}%{inch_length:l}(?:%{inch_mark})?%{long}'
  tpi: '4\.5|[4-9]|1[0-4689]|2[02468]|3[26]|4[048]|56|64|72|80'
  series: '(?:(?: -)? ?(?:UN[CFR]?|UNEF|N[CF]|TPI|BS[WF]|THREAD))*(?:(?: -)? [23][AB])?'
  metric_diameter: '[1-6]\.\d|[1-9]|[1-6]\d'
  pitch: '0?\.(?:[2-8]|[2347]5)0?|1(?:\.(?:0|00|25|5|50|75))?|[2-5]\.(?:0|00|5|50)|1\.(?:06|27|41|59|61|79|81)|2\.12'
  pitch_unit: '(?:MM| ?P)?(?: PITCH)?(?: 6[GH])?'
  metric_length: '\d{1,3}(?:\.\d)?|1000'
  long: '(?:L|LG| L| LONG| LENGTH)?'
  then: '(?: ,)?(?: ?X ?| BY )'

tables:
  gauge_mm: {0: 1.524, 1: 1.8542, 2: 2.1844, 3: 2.5146, 4: 2.8448, 5: 3.175, 6: 3.5052, 7: 3.8354, 8: 4.1656, 9: 4.4958,
             10: 4.826, 11: 5.1562, 12: 5.4864, 14: 6.1468, 16: 6.8072, 18: 7.4676, 20: 8.128, 24: 9.4488}
  bare_sizes: {1: 25.4, 2: 50.8, 4: 2.8448, 6: 3.5052, 8: 4.1656, 10: 4.826, 12: 5.4864}
  # Decimals cut short, and mixed numbers that lost their space.
  exact_inches: {.31: 5/16, .312: 5/16, .313: 5/16, 0.31: 5/16, 0.312: 5/16, 0.313: 5/16, .37: 3/8, .38: 3/8, 0.37: 3/8,
                 0.38: 3/8, .43: 7/16, .44: 7/16, .437: 7/16, .438: 7/16, 0.44: 7/16, 0.437: 7/16, 0.438: 7/16, .56: 9/16,
                 .562: 9/16, .563: 9/16, 0.56: 9/16, 0.562: 9/16, 0.563: 9/16, .62: 5/8, .63: 5/8, 0.62: 5/8, 0.63: 5/8,
                 .87: 7/8, .88: 7/8, 0.87: 7/8, 0.88: 7/8, .187: 3/16, .188: 3/16, 0.187: 3/16, 0.188: 3/16,
                 11/2: 1-1/2, 21/2: 2-1/2, 31/2: 3-1/2, 41/2: 4-1/2, 51/2: 5-1/2, 61/2: 6-1/2, 11/4: 1-1/4, 21/4: 2-1/4,
                 31/4: 3-1/4, 41/4: 4-1/4, 13/4: 1-3/4, 23/4: 2-3/4, 33/4: 3-3/4, 43/4: 4-3/4, 11/8: 1-1/8, 13/8: 1-3/8,
                 15/8: 1-5/8}

rules:
  # Before the sizes, so that GRADE 2 1/2-13 is not two and a half inches.
  - name: grade
    layer: 30
    pattern: '(?:(?:SAE )?GRADE|CLASS)(?: [-,])? (?P<grade>(?:[3-689]|1[02])\.[689]|[12589]|10|12|[ABCFG]|B[78]M?|2H|L9|DH)'
    set: &grade {strength_grade: "{grade}", grade: "{written}"}
    standard: GRADE {grade}
  - {name: short grade, layer: 30, pattern: 'G(?P<grade>[258])', set: *grade, standard: "GRADE {grade}"}
  - name: bare grade
    layer: 30
    pattern: '(?:ASTM )?(?P<grade>8\.8|10\.9|12\.9|B7|B8M?|2H|L9|A307|A325|A490)(?: GRADE)?'
    set: *grade
    standard: GRADE {grade}
  - name: standard
    layer: 30
    pattern: '(?P<body>DIN|ISO|IFI|NAS) ?(?P<code>\d{2,5}[A-D]?)'
    set: {specification: "{body} {code}"}
    standard: "{body}{code}"
  - {name: nylon grade, layer: 30, pattern: 'NYLON 6[/.]?6', set: {material: NYLON}, standard: NYLON, in_base: true}

  # In U-BOLT 3/8 X 2 X 3 the 2 is no gauge.
  - name: first of three sizes
    layer: 39
    scope: [BOLT]
    take: false
    pattern: '(?P<d>1/4|5/16|3/8|7/16|1/2|5/8|3/4)(?:%{inch_mark})? X [1-8] X [1-9]\d?'
    set: {diameter_mm: "{d|IN}"}
  - name: metric thread and length
    layer: 40
    scope: &with_length [SCREW, BOLT]
    pattern: >-
      (?:M[- ]?)?%{metric_diameter:d}(?:MM?)?(?: ?[-X] ?| P?)(?P<p>%{pitch}|[23])%{pitch_unit}%{then}(?P<l>[3-9]|[1-9]\d\d?)(?:MM?)?%{long}
    set: &metric {diameter_mm: "{d|MM}", length_mm: "{l|MM}", pitch_mm: "{p|number}", dimensions: "{written}"}
  - name: metric thread, dash and length
    layer: 40
    scope: *with_length
    pattern: 'M[- ]?%{metric_diameter:d} ?[-X] ?%{pitch:p}%{pitch_unit} ?- ?(?P<l>\d{1,3})(?:MM)?%{long}'
    set: *metric
  - name: metric length and pitch
    layer: 40
    scope: *with_length
    pattern: 'M[- ]?%{metric_diameter:d}%{by}(?P<l>[4-9]|\d{2,3})(?:MM)?(?:%{by}|-)%{pitch:p}%{pitch_unit}'
    set: *metric
  - name: metric thread
    layer: 40
    pattern: 'M[- ]?%{metric_diameter:d}(?:MM)?(?: ?[-X] ?| P?)%{pitch:p}%{pitch_unit}'
    set: &metric_thread {diameter_mm: "{d|MM}", pitch_mm: "{p|number}", dimensions: "{written}"}
  - name: metric nut thread
    layer: 40
    scope: [NUT]
    pattern: '(?:M ?)?(?P<d>[3-9]|[1-6]\d|2\.5)(?:MM)? ?[-X] ?(?P<p>%{pitch}|[234])%{pitch_unit}'
    set: *metric_thread
  - name: metric size and length
    layer: 40
    scope: *with_length
    pattern: '(?:M[- ]?|ST ?)%{metric_diameter:d}(?:MM)?(?:%{series}%{then}| ?[-/] ?)%{metric_length:l}(?:MM?)?%{long}'
    set: &metric_size {diameter_mm: "{d|MM}", length_mm: "{l|MM}", dimensions: "{written}"}
  - name: metric size, length and class
    layer: 40
    scope: *with_length
    pattern: '(?P<size>M%{metric_diameter:d}%{by}%{metric_length:l}(?:MM)?)-(?P<grade>[45]\.[68]|8\.8|1[02]\.9)'
    set: {diameter_mm: "{d|MM}", length_mm: "{l|MM}", dimensions: "{size}", strength_grade: "{grade}", grade: "{grade}"}

  - name: gauge thread and length
    layer: 40
    scope: *with_length
    pattern: '(?:%{number_sign})?%{threaded_gauge:d}(?: ?- ?| X )%{gauge_tpi:t}"?%{series}%{inch_run}'
    set: &gauge
      diameter_mm: "{d|gauge_mm}"
      length_mm: "{l|exact_inches?|IN}"
      threads_per_inch: "{t}"
      dimensions: "{written}"
      short_dimensions: "{t}X{l}"
  - name: tapping thread and length
    layer: 40
    scope: *with_length
    pattern: '(?:%{number_sign})?(?P<d>[89]|1[024]) ?- ?(?P<t>[89]|1[0-4])%{inch_run}'
    set: *gauge
  - name: inch thread and length
    layer: 40
    scope: *with_length
    pattern: '%{inch_thread}%{series}%{inch_run}'
    set:
      diameter_mm: "{d|exact_inches?|IN}"
      length_mm: "{l|exact_inches?|IN}"
      threads_per_inch: "{t}"
      dimensions: "{written}"
      short_dimensions: "{t}X{l}"
  - name: inch size, thread and length
    layer: 40
    scope: *with_length
    pattern: '(?P<d>%{inch_diameter})(?:(?:%{inch_mark})?(?:%{by}| )|")(?P<t>9|1[0-468]|2[048])%{series}%{inch_run}'
    set: &inch
      diameter_mm: "{d|exact_inches?|IN}"
      length_mm: "{l|exact_inches?|IN}"
      threads_per_inch: "{t}"
      dimensions: "{written}"
  - name: inch thread, dash and length
    layer: 40
    scope: *with_length
    pattern: '%{inch_thread}-%{inch_length:l}(?:%{inch_mark})?%{long}'
    set: *inch
  - name: gauge thread, dash and length
    layer: 40
    scope: *with_length
    pattern: '(?:%{number_sign})?%{threaded_gauge:d}-%{gauge_tpi:t}-(?P<l>%{inch_fraction}|[1-3]|\d?\.\d+)(?:%{inch_mark})?%{long}'
    set: *gauge
  - name: inch size, thread and length with spaces
    layer: 40
    scope: *with_length
    pattern: '(?P<d>1/4|5/16|3/8|7/16|1/2|5/8|3/4) (?P<t>1[0134689]|2[048])[- ](?P<l>%{inch_fraction}|[1-6])(?:%{inch_mark})?%{long}'
    set: *inch
  # A lone 5 or 8 may be a grade.
  - name: inch thread and whole inches
    layer: 40
    scope: *with_length
    pattern: '%{inch_thread}%{series}(?: ,)? (?P<l>[1-46])%{long}'
    set: *inch
  - name: inch length and thread
    layer: 40
    scope: *with_length
    pattern: '%{inch_length:l}(?:%{inch_mark})%{then}(?P<d>\d/\d\d?)(?:%{inch_mark})?-%{tpi:t}'
    set: *inch
  - name: inch size, length and thread
    layer: 40
    scope: *with_length
    pattern: '(?P<d>%{inch_diameter})(?:%{inch_mark})?%{inch_run}(?:%{by}| ?- ?)(?P<t>1[0-468]|2[048])%{series}'
    set: *inch
  - name: gauge thread
    layer: 40
    pattern: '(?:%{number_sign})?%{threaded_gauge:d} ?- ?(?P<t>2[48]|3[26]|4[048]|56|64|72|80)"?%{series}'
    set: {diameter_mm: "{d|gauge_mm}", threads_per_inch: "{t}", dimensions: "{written}"}
  - name: inch thread
    layer: 40
    pattern: '%{inch_thread}%{series}'
    set: &inch_thread {diameter_mm: "{d|exact_inches?|IN}", threads_per_inch: "{t}", dimensions: "{written}"}
  - name: inch nut thread
    layer: 40
    scope: [NUT]
    pattern: '%{inch_fraction:d}(?:%{inch_mark})?(?:%{by}| )(?P<t>[7-9]|1[0-468]|2[048])%{series}'
    set: *inch_thread

  # With no thread, the numbers themselves must show the system: 8 X 40 is metric, 8 X 1-1/2 a gauge, 1 X 4 inches.
  - name: millimetre size and length
    layer: 40
    scope: *with_length
    pattern: '(?P<d>[2-6]\.\d|[3-8]|[1-3]\d)(?:MM?)?%{then}(?:(?P<l>[1-9]\d\d?(?:MM)?|[3-9]MM))%{long}'
    set: *metric_size
  - name: small millimetre size and length
    layer: 40
    scope: *with_length
    pattern: '(?P<d>[3-6]|[23]\.5)%{then}(?P<l>[5-9])%{long}'
    set: *metric_size
  - name: gauge and bare millimetres
    layer: 40
    scope: *with_length
    pattern: '(?:%{number_sign})?%{gauge:d}(?:G|GA)?%{then}(?P<l>1[3-9]|[2-9]\d|1\d\d)%{long}'
    set: {diameter_mm: "{d|gauge_mm}", length_mm: "{l|MM}", dimensions: "{written}"}
  - name: labelled size and length
    layer: 40
    scope: *with_length
    pattern: 'DIAMETER %{inch_fraction:d}(?:%{inch_mark})? (?:LONG|LENGTH) %{inch_length:l}(?:%{inch_mark})?'
    set: {diameter_mm: "{d|IN}", length_mm: "{l|IN}"}
  - name: inch length and size
    layer: 40
    scope: *with_length
    pattern: '(?P<l>[1-9](?:-\d/\d)?)(?:%{inch_mark})%{then}(?P<d>1/4|5/16|3/8|7/16|1/2|5/8)(?:%{inch_mark})'
    set: {diameter_mm: "{d|IN}", length_mm: "{l|IN}", dimensions: "{written}"}
  - name: gauge and length
    layer: 40
    scope: *with_length
    pattern: '(?:%{number_sign})?(?P<d>[02-9]|1[0-24]|16|18|20)(?:#|G|GA|GAUGE)?%{inch_run}'
    set: {diameter_mm: "{d|gauge_mm}", length_mm: "{l|exact_inches?|IN}", dimensions: "{written}"}
  - name: gauge and metric length
    layer: 40
    scope: *with_length
    pattern: '(?:%{number_sign})?%{gauge:d}(?:-\d\d|G|GA)?%{then}(?P<l>\d+MM)%{long}'
    set: {diameter_mm: "{d|gauge_mm}", length_mm: "{l|MM}", dimensions: "{written}"}
  - name: inch size and length
    layer: 40
    scope: *with_length
    pattern: '(?P<d>%{inch_diameter}|[12])(?:%{inch_mark})?(?: DIAMETER)?%{series}%{inch_run}'
    set: {diameter_mm: "{d|exact_inches?|IN}", length_mm: "{l|exact_inches?|IN}", dimensions: "{written}"}

identifying: [diameter_mm, length_mm, threads_per_inch, pitch_mm, strength_grade, outside_diameter_mm]

examples:
  - {text: AL CUP PT SET SCREW 7/16-14X1-1/4 10/PK, expect: {dimensions: 7/16-14X1-1/4, short_dimensions: 14X1-1/4, pack_quantity: 10}}
  - {text: GR. 8 HX HD CAP SCR 3/8-24√ó1, expect: {grade: GR. 8, strength_grade: 8, dimensions: 3/8-24X1, length_mm: 25.4}}
  - {text: CAP SCREW GR 2 1/2-13X2, expect: {strength_grade: 2, diameter_mm: 12.7}}
  - {text: BOLT M8X20 ZINC, expect: {diameter_mm: 8, length_mm: 20, pitch_mm: 1.25}}
  - {text: "Bolt M10 x 1,25 x 30", expect: {diameter_mm: 10, length_mm: 30, pitch_mm: 1.25}}
  - {text: HEX NUT M12X1.5, expect: {diameter_mm: 12, pitch_mm: 1.5, length_mm: ""}}
  - {text: HEX BOLT 3/8 UNF X 2, expect: {threads_per_inch: 24, length_mm: 50.8}}
  - {text: "WOOD SCREW #8 X 1 1/4", expect: {diameter_mm: 4.1656, length_mm: 31.75, threads_per_inch: ""}}
  - {text: "SCR,MACH,PNH,4-40X.25,SST", expect: {diameter_mm: 2.8448, length_mm: 6.35, material: STAINLESS STEEL}}
  - {text: HHCS.312-18X1.50GR5ZP, expect: {diameter_mm: 7.9375, length_mm: 38.1, strength_grade: 5, finish: ZINC PLATED}}
  - {text: SHCS 8X40, expect: {diameter_mm: 8, length_mm: 40}}
  - {text: "WSHR FLT #10", expect: {category: WASHER, diameter_mm: 4.826}}
  - {text: FENDER WASHER 1/4 X 1-1/4 OD, expect: {diameter_mm: 6.35, outside_diameter_mm: 31.75, length_mm: ""}}
