# For a target system with no finish column: ZINC PLATED and its like stand under material.
# A rule with the name of a built-in one changes only the keys that it gives.
rules:
  - {name: finish, attribute: material}

examples:
  - text: 1 1/8-12X4 HX HD CAP SCR-GR 8 ZINC PL(LE)
    expect: {material: ZINC PLATED, finish: ""}
