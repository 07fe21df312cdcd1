scope: [INDUCTOR]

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
  - {name: rated current, layer: 50, quantity: current, attribute: current_a, several: skip}
  - {name: winding resistance, layer: 50, quantity: resistance, attribute: dc_resistance_ohm}
  - {name: shielding, layer: 50, attribute: shielding, words: [SHIELDED, UNSHIELDED]}

identifying: [inductance_h, shielding]

examples:
  - {text: FIXED IND 4.7UH 1.2A 140 MOHM SMD, expect: {inductance_h: 0.0000047, current_a: 1.2, dc_resistance_ohm: 0.14}}
  - {text: "Choke 2,2 mH 10%", expect: {category: INDUCTOR, inductance_h: 0.0022}}
  - {text: 3N3 IND 0402, expect: {inductance_h: 0.0000000033, package: 0402}}
