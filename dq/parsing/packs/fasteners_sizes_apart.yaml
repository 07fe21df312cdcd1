# Diameters and lengths that stand alone or under a label, read from what the fuller forms leave.
scope: [SCREW, BOLT, NUT, WASHER]

rules:
  - name: stated length
    layer: 45
    scope: &with_length [SCREW, BOLT]
    pattern: '(?:X )?(?P<l>%{number}(?:MM|%{inch_mark})|%{inch_fraction}|\d?\.\d+) (?:LONG|LENGTH|L)'
    set: &length {length_mm: "{l|IN}"}
  - name: labelled length
    layer: 45
    scope: *with_length
    pattern: '(?:LENGTH (?:, )?|L ?= ?|X )(?P<l>%{number}(?:MM|%{inch_mark})|%{inch_fraction})'
    set: *length
  - name: metric size and bare length
    layer: 44
    scope: *with_length
    pattern: 'M%{metric_diameter:d}(?: ,)? (?:L ?= ?|L ?|LENGTH (?:, )?)(?P<l>\d{1,3})(?:MM)?'
    set: {diameter_mm: "{d|MM}", length_mm: "{l|MM}", dimensions: "{written}"}
  - name: size of a head or a drive
    layer: 44
    pattern: '(?P<size>%{number}(?:MM|%{inch_mark})|%{inch_fraction}) (?:HEAD (?:DIAMETER|WIDTH|HEIGHT)|AF|A/F|ACROSS (?:THE )?FLATS)'
    set: {head_size_mm: "{size|IN}"}
    in_base: true
  - name: outside diameter
    layer: 45
    pattern: '(?:X )?(?P<size>%{number}(?:MM|%{inch_mark})|%{inch_fraction}|\d?\.\d+) OD'
    set: {outside_diameter_mm: "{size|IN}"}
  - name: thickness
    layer: 45
    pattern: '(?:X )?(?P<size>%{number}(?:MM|%{inch_mark})|%{inch_fraction}|0?\.\d+) (?:THICK|THICKNESS)'
    set: {thickness_mm: "{size|IN}"}
  - {name: stated pitch, layer: 44, pattern: '%{pitch:p}(?:MM)? PITCH', set: &pitch {pitch_mm: "{p|number}"}}
  - {name: labelled pitch, layer: 44, pattern: 'PITCH (?:, )?%{pitch:p}(?:MM)?', set: *pitch}
  - {name: metric size, layer: 45, pattern: 'M[- ]?%{metric_diameter:d}(?:MM)?', set: {diameter_mm: "{d|MM}", dimensions: "{written}"}}
  - name: gauge size
    layer: 45
    pattern: '(?:%{number_sign})%{gauge:d}'
    set: {diameter_mm: "{d|gauge_mm}", dimensions: "{written}"}
  - name: size of the screw that it fits
    layer: 45
    scope: [NUT, WASHER]
    pattern: '(?P<d>%{inch_fraction}(?:%{inch_mark})?|1(?:%{inch_mark})|\d\d?MM) (?:SCREW|BOLT|STUD)(?: SIZE)?'
    set: {diameter_mm: "{d|IN}"}
  - name: nut or washer size
    layer: 45
    scope: [NUT, WASHER]
    pattern: '(?P<d>%{inch_fraction}(?:%{inch_mark})?|(?:[12]|0?\.\d+)(?:%{inch_mark})|(?:\d\d?|[1-3]\.[56])MM|0?\.(?:25|250|375|50|500|625|75|750))'
    set: &size {diameter_mm: "{d|IN}", dimensions: "{written}"}
  # Beside other numbers these are more often the size of the hole.
  - name: nut or washer size as a cut decimal
    layer: 46
    scope: [NUT, WASHER]
    unless: {diameter_mm: "*", outside_diameter_mm: "*"}
    several: skip
    pattern: '(?P<d>0?\.(?:31[23]|43[78]|56[23]|875))'
    set: {diameter_mm: "{d|exact_inches?|IN}", dimensions: "{written}"}
  # A lone 8 may be a gauge or millimetres, but SAE and USS washers are never metric.
  - name: bare washer size
    layer: 60
    scope: [WASHER]
    unless: {diameter_mm: "*"}
    several: skip
    when: {washer_pattern: "*"}
    pattern: '(?P<d>[12468]|1[02])'
    set: {diameter_mm: "{d|bare_sizes}", dimensions: "{written}"}
  - name: diameter and threads as fields
    layer: 45
    unless: {diameter_mm: "*"}
    pattern: '(?P<d>%{inch_diameter}|1)(?:%{inch_mark})?(?: DIAMETER)?(?: ,)? %{tpi:t} ?(?:UN[CF]|N[CF]|TPI)'
    set: {diameter_mm: "{d|exact_inches?|IN}", threads_per_inch: "{t}", dimensions: "{written}"}
  - name: stated diameter
    layer: 45
    pattern: '(?P<d>(?:%{number})(?:MM|%{inch_mark})|%{inch_fraction}) (?:DIAMETER|THREAD|UN[CF])'
    set: *size
  - name: labelled diameter
    layer: 45
    pattern: '(?:DIAMETER|THREAD SIZE) (?:, )?(?P<d>(?:%{number})(?:MM|%{inch_mark})|%{inch_fraction})'
    set: *size
  - name: length after a thread
    layer: 45
    scope: *with_length
    when: {diameter_mm: "*"}
    several: skip
    pattern: '(?P<l>(?:\d\d?-)?\d\d?/(?:2|4|8|16)|(?:%{number})(?:MM|%{inch_mark})|\d?\.\d{2,3})'
    set: *length
  - name: bare length after a metric size
    layer: 71
    scope: *with_length
    when: {pitch_mm: "*"}
    unless: {length_mm: "*"}
    several: skip
    pattern: '1[026]|[2-7][05]|[89]0'
    set: {length_mm: "{value|MM}"}
  - name: bolt size
    layer: 45
    scope: [BOLT]
    several: skip
    pattern: '(?P<d>(?:[1357]/(?:2|4|8)|[579]/16)(?:%{inch_mark})?)'
    set: *size

examples:
  - {text: BOLT M16 L=120 8.8, expect: {diameter_mm: 16, length_mm: 120}}
  - {text: WASHER .312 FLAT, expect: {diameter_mm: 7.9375}}
