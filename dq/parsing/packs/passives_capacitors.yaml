scope: [CAPACITOR]

units:
  # In capitals MF is the old spelling of the microfarad.
  PF:
    kind: capacitance
    size: 1e-12
    spellings: {PF: 1, MMF: 1, NF: 1e3, UF: 1e6, UFD: 1e6, MFD: 1e6, MF: 1e6, mF: 1e9, mFD: 1e6, F: 1e12, FARAD: 1e12,
                FARADS: 1e12, MICROFARAD: 1e6, MICROFARADS: 1e6, NANOFARAD: 1e3, PICOFARAD: 1}
    attached: {P: 1, N: 1e3, U: 1e6}
    infix: {P: 1, N: 1e3, U: 1e6}
  OHM: {kind: resistance, spellings: {MOHM: 1e-3, MOHMS: 1e-3, MILLIOHM: 1e-3}}

rules:
  - {name: capacitance, layer: 45, quantity: capacitance, attribute: capacitance_f}
  - name: dielectric
    layer: 50
    attribute: dielectric
    standard: "{value}"
    in_base: false
    words: {C0G: [C0G|COG|NP0|NPO, C0G/NP0|COG/NPO|NP0/C0G|NPO/COG|C0G/NPO], X5R: [], X5S: [], X6R: [], X6S: [], X6T: [],
            X7R: [], X7S: [], X7T: [], X7U: [], X8R: [], X8L: [], X8G: [], X8M: [], Y5V: [], Y5U: [], Y5P: [], Y5R: [], Y5T: [],
            Z5U: [], Z5V: [], Z5P: [], U2J: [], C0H: [], C0J: [], C0K: [], SL: [], JB: []}
  - name: capacitance code
    layer: 60
    unless: {capacitance_f: "*"}
    pattern: '(?P<code>(?:1[02358]|2[0247]|3[039]|47|56|68|82)[1-7]|33[1-7])(?P<letter>[FGJKM])?Z?'
    set: {capacitance_f: "{code|coded|PF}", tolerance_pct: "{letter|tolerance_letters}"}
    standard: "{code|coded}PF {letter|tolerance_letters}%"
  - {name: series resistance, layer: 50, quantity: resistance, attribute: esr_ohm}
  - name: capacitor type
    layer: 50
    attribute: capacitor_type
    words: {CERAMIC: [], TANTALUM: [], MICA: [], ALUMINUM: [ALUMINUM, ELECTROLYTIC, ALUMINUM ELECTROLYTIC],
            FILM: [FILM, POLYESTER, POLYPROPYLENE, MYLAR, MKT, MKP], SUPERCAPACITOR: [SUPERCAPACITOR|SUPERCAPACITORS|SUPERCAP|EDLC]}

identifying: [capacitance_f, dielectric]

examples:
  - {text: CAP CER 0.1UF 50V X7R 0603, expect: {capacitance_f: 0.0000001, voltage_v: 50, dielectric: X7R, package: 0603}}
  - {text: 100nF 50V X7R 0603 ceramic capacitor, expect: {capacitance_f: 0.0000001, capacitor_type: CERAMIC}}
  - {text: "±0.25pF 4p7 NPO 50VDC MLCC", expect: {capacitance_f: 0.0000000000047, dielectric: C0G, tolerance_pct: ""}}
  - {text: CAP ELEC RADIAL 100UF/25V, expect: {capacitance_f: 0.0001, voltage_v: 25}}
  - {text: CAP 104K 6V3, expect: {capacitance_f: 0.0000001, tolerance_pct: 10, voltage_v: 6.3}}
  - {text: MOTOR RUN CAPACITOR 35 MFD 440VAC, expect: {category: CAPACITOR, capacitance_f: 0.000035}}
