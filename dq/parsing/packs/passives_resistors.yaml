scope: [RESISTOR]

units:
  OHM:
    kind: resistance
    spellings: {R: 1, K: 1e3, M: 1e6, MEG: 1e6, MEGOHM: 1e6, GOHM: 1e9, GOHMS: 1e9, MILLIOHM: 1e-3, UΩ: 1e-6, UOHM: 1e-6, UOHMS: 1e-6}
    attached: {E: 1, KR: 1e3, MR: 1e6, G: 1e9, mR: 1e-3}
    infix: {R: 1, E: 1, K: 1e3, M: 1e6}

rules:
  - {name: resistance, layer: 45, quantity: resistance, attribute: resistance_ohm}
  - name: resistance with a tolerance letter
    layer: 46
    unless: {resistance_ohm: "*"}
    pattern: '(?P<ohms>(?:%{decimal})[RKM]|\d+[RKM]\d+)(?P<letter>[BDFGJ])'
    set: {resistance_ohm: "{ohms|OHM}", tolerance_pct: "{letter|tolerance_letters}"}
    standard: "{ohms|OHM}OHM {letter|tolerance_letters}%"
  # Catalogues write a sixteenth of a watt as 62.5 mW or 63 mW, so the rating is compared and not the number.
  - name: rated power
    layer: 50
    quantity: power
    set: {power_w: "{value}", power_rating: "{value|usual_ratings?}"}
    standard: "{value|usual_ratings?}W"
  - {name: temperature coefficient, layer: 50, quantity: drift, attribute: tempco_ppm}
  - name: resistor type
    layer: 50
    attribute: resistor_type
    words: {THICK FILM: [THICK FILM|FLM, THICKFILM], THIN FILM: [THIN FILM|FLM, THINFILM], METAL FILM: [METAL|MTL FILM|FLM, MF],
            CARBON FILM: [CARBON|CARB FILM|FLM, CF], METAL OXIDE: [METAL OXIDE, MOX], WIREWOUND: [],
            CARBON COMPOSITION: [CARBON COMP|COMPOSITION], METAL FOIL: []}
  - name: resistance with no unit
    layer: 60
    unless: {resistance_ohm: "*"}
    several: skip
    pattern: '0|[1-9]\d{0,2}(?:\.\d+)?|0?\.\d+|\d\d00'
    set: {resistance_ohm: "{value|number}"}
    standard: "{value|number}OHM"
  - {name: jumper, layer: 60, unless: {resistance_ohm: "*"}, words: [JUMPER, ZERO OHM], set: {resistance_ohm: 0}}

tables:
  tolerance_letters: {B: 0.1, D: 0.5, F: 1, G: 2, J: 5, K: 10, M: 20}
  usual_ratings: {0.03: 0.031, 0.03125: 0.031, 0.06: 0.063, 0.062: 0.063, 0.0625: 0.063, 0.166666667: 0.167, 0.166: 0.167,
                  0.333333333: 0.33, 0.333: 0.33, 0.666666667: 0.667, 0.666: 0.667, 0.66: 0.667, 0.67: 0.667}

identifying: [resistance_ohm, power_rating, tempco_ppm]

examples:
  - {text: RES 4K7 1/4W 5%, expect: {resistance_ohm: 4700, power_w: 0.25, tolerance_pct: 5}}
  - {text: Resistor 10 mΩ 2512, expect: {resistance_ohm: 0.01, package: 2512}}
  - {text: Resistor 10 MΩ 2512, expect: {resistance_ohm: 10000000}}
  - {text: RES 1.47K OHM 1/16W, expect: {resistance_ohm: 1470, power_w: 0.0625, power_rating: 0.063}}
  - {text: "RES,47 1/4W,CF", expect: {resistance_ohm: 47, power_w: 0.25, resistor_type: CARBON FILM}}
  - {text: RES10K1%0603, expect: {resistance_ohm: 10000, tolerance_pct: 1, package: 0603}}
  - {text: 100R 63mW +/-1% 0402, expect: {category: RESISTOR, resistance_ohm: 100, power_rating: 0.063}}
