scope: [INDUCTOR]

# Else 2R2 would be parted into 2R and 2.
vocabulary: [1R0|1R2|1R5|1R8|2R2|2R7|3R3|3R9|4R7|5R6|6R8|8R2]

units:
  NH:
    kind: inductance
    size: 1e-9
    spellings: {NH: 1, UH: 1e3, MH: 1e6, H: 1e9, HENRY: 1e9, MICROHENRY: 1e3, MILLIHENRY: 1e6, UHY: 1e3}
    attached: {N: 1, U: 1e3}
    infix: {N: 1, U: 1e3}
  # No winding has megohms, so capitals hide nothing here.
  OHM: {kind: resistance, spellings: {MOHM: 1e-3, MOHMS: 1e-3, MΩ: 1e-3, MILLIOHM: 1e-3}, attached: {R: 1, MR: 1e-3, mR: 1e-3}}

rules:
  - {name: inductance, layer: 45, quantity: inductance, attribute: inductance_h}
  - name: inductance code
    layer: 46
    unless: {inductance_h: "*"}
    pattern: '(?P<code>\d?R\d\d?)(?: ?UH)?'
    set: {inductance_h: "{code|coded_nanohenries|NH}"}
    standard: "{code|coded_nanohenries}NH"
  - {name: rated current, layer: 50, quantity: current, attribute: current_a, several: skip}
  - {name: winding resistance, layer: 50, quantity: resistance, attribute: dc_resistance_ohm}
  - {name: shielding, layer: 50, attribute: shielding, words: [SHIELDED, UNSHIELDED]}

tables:
  coded_nanohenries: {R10: 100, R15: 150, R22: 220, R33: 330, R47: 470, R56: 560, R68: 680, R82: 820, 1R0: 1000, 1R2: 1200,
                      1R5: 1500, 1R8: 1800, 2R2: 2200, 2R7: 2700, 3R3: 3300, 3R9: 3900, 4R7: 4700, 5R6: 5600, 6R8: 6800, 8R2: 8200}

identifying: [inductance_h, shielding]

examples:
  - {text: FIXED IND 4.7UH 1.2A 140 MOHM SMD, expect: {inductance_h: 0.0000047, current_a: 1.2, dc_resistance_ohm: 0.14}}
  - {text: "Choke 2,2 mH 10%", expect: {category: INDUCTOR, inductance_h: 0.0022}}
  - {text: 3N3 IND 0402, expect: {inductance_h: 0.0000000033, package: 0402}}
