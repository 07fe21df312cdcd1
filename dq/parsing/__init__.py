"""Reading descriptions by rule packs: category, attributes and one standard wording."""
