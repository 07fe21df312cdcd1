# Threads that are left unsaid, and the standard wording of a size. The series are those of ASME B1.1 and ISO 261.
scope: [SCREW, BOLT, NUT, WASHER]

tables:
  coarse_threads: {1.8542: 64, 2.1844: 56, 2.5146: 48, 2.8448: 40, 3.175: 40, 3.5052: 32, 4.1656: 32, 4.826: 24, 5.4864: 24,
                   6.35: 20, 7.9375: 18, 9.525: 16, 11.1125: 14, 12.7: 13, 14.2875: 12, 15.875: 11, 19.05: 10, 22.225: 9,
                   25.4: 8, 28.575: 7, 31.75: 7, 34.925: 6, 38.1: 6, 44.45: 5, 50.8: 4.5}
  fine_threads: {1.524: 80, 1.8542: 72, 2.1844: 64, 2.5146: 56, 2.8448: 48, 3.175: 44, 3.5052: 40, 4.1656: 36, 4.826: 32,
                 5.4864: 28, 6.35: 28, 7.9375: 24, 9.525: 24, 11.1125: 20, 12.7: 20, 14.2875: 18, 15.875: 18, 19.05: 16,
                 22.225: 14, 28.575: 12, 31.75: 12, 34.925: 12, 38.1: 12}
  coarse_pitches: {1.6: 0.35, 2: 0.4, 2.5: 0.45, 3: 0.5, 3.5: 0.6, 4: 0.7, 5: 0.8, 6: 1, 7: 1, 8: 1.25, 10: 1.5, 12: 1.75,
                   14: 2, 16: 2, 18: 2.5, 20: 2.5, 22: 2.5, 24: 3, 27: 3, 30: 3.5, 33: 3.5, 36: 4, 39: 4, 42: 4.5, 48: 5}

rules:
  - name: thread series
    layer: 39
    attribute: thread_series
    take: false
    words: {COARSE: [UNC, NC, COARSE], FINE: [UNF, NF, FINE], OTHER: [UNEF, EXTRA FINE, BSW, BSF, WHITWORTH, ACME, NPT]}

  # A thread left unsaid is the coarse one, except on screws that cut their own and on nuts for tubes and pipes.
  - name: unsaid coarse threads
    layer: 70
    scope: &threaded [SCREW, BOLT, NUT]
    unless: &not_coarse
      thread_series: [FINE, OTHER]
      screw_type: [WOOD, SHEET METAL, SELF DRILLING, DRYWALL, DECK, LAG, CONCRETE, SHOULDER]
      bolt_type: [LAG, SHOULDER, U]
      nut_type: [TUBE, PUSH]
    set: {threads_per_inch: "{diameter_mm|coarse_threads}"}
  - {name: unsaid coarse pitch, layer: 70, scope: *threaded, unless: *not_coarse, set: {pitch_mm: "{diameter_mm|coarse_pitches}"}}
  - name: unsaid fine threads
    layer: 70
    scope: *threaded
    when: {thread_series: FINE}
    set: {threads_per_inch: "{diameter_mm|fine_threads}"}
  - {name: length said with the size, layer: 71, when: {diameter_mm: "*"}, rewrites: length_mm, standard: ""}
  - name: size in standard words
    layer: 71
    when: {diameter_mm: "*"}
    rewrites: diameter_mm
    standard: "{diameter_mm}MM {threads_per_inch}TPI {pitch_mm}PITCH {length_mm}MM"
  - {name: series said by the threads, layer: 72, when: {threads_per_inch: "*"}, words: [UNC, UNF, NC, NF, COARSE, FINE], standard: ""}
  - {name: series said by the pitch, layer: 72, when: {pitch_mm: "*"}, words: [COARSE, FINE], standard: ""}
  - {name: system said by the size, layer: 72, when: {diameter_mm: "*"}, words: [METRIC], standard: ""}

examples:
  - {text: HEX NUT 1/2 ZINC, expect: {threads_per_inch: 13, standard_text: HEX NUT 12.7MM 13TPI ZINC PLATED}}
  - {text: HEX NUT UNC 1/2"-13 ZP, expect: {standard_text: HEX NUT 12.7MM 13TPI ZINC PLATED}}
  - {text: LAG SCREW 1/2 X 4, expect: {threads_per_inch: ""}}
