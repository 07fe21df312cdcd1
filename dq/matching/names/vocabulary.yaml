# What is known of the names of organisations. Words are in upper case, without accents or full stops.

# A name ends at one of these; an address or a note may follow it.
closing_forms: >-
  INC INCORPORATED LLC PLLC LLP LLLP LP LTD LIMITED PLC CORP CORPORATION GMBH AG KG KGAA AKTIENGESELLSCHAFT BV NV BVBA
  SARL SRL SPRL LTDA OYJ APS
# These are ignored too, but what follows them is still the name.
other_forms: COMPANY OY PTY PVT PTE SDN BHD ULC ООО ОАО ЗАО ПАО АО
# So are these, except where they are more likely initials or a state: P&C HEALTH, BANK OF PA.
initials: CO PC PA LC SA SAS SE AB KK CV
# What follows one of these is another name of the same organisation.
aliases: DBA FKA AKA
linking_words: THE OF AND AT FOR
# Common enough to suggest as stop words, when a file has them.
generic_words: GROUP HOLDING HOLDINGS INTERNATIONAL INTL

# Short forms that are not simply the start of the word, or too short to be taken for it.
spellings:
  AMERICA: AMER
  ASSOCIATION: ASSN
  BROTHERS: BROS
  CENTER: CENTRE CTR CNTR
  DEPARTMENT: DEPT
  INSTITUTE: INST INSTITUT INSTITUTO ISTITUTO
  INTERNATIONAL: INTL
  LABORATORY: LAB LABS LABORATORIES
  MANAGEMENT: MGMT MGT
  MANUFACTURING: MFG
  MOUNT: MT
  NATIONAL: NATL
  SERVICES: SVC SVCS
  SOLUTIONS: SOLNS
  ST: SAINT STREET
  UNIVERSITY: UNIV UNIVERSITE UNIVERSITAT UNIVERSITAET UNIVERSITA UNIVERSIDAD UNIVERSIDADE UNIVERSITEIT UNIVERSITET

# In an affiliation, the organisation is the first part that holds a word of the best rank.
ranks:
  - UNIVERSITY POLYTECHNIC POLITECNICO POLYTECHNIQUE HOCHSCHULE
  - INC CORP CORPORATION LTD LLC GMBH AG COMPANY
  - INSTITUTE COLLEGE HOSPITAL ACADEMY
# A part that holds one of these is a unit within the organisation.
units: DEPARTMENT DEPARTEMENT DEPARTAMENTO DIPARTIMENTO FACULTY FAKULTAT FACHBEREICH LEHRSTUHL SCHOOL DIVISION GROUP
# In an affiliation these name a kind of site, not the organisation.
sites: RESEARCH CENTER LABORATORY DE DI DER DEGLI STUDI
# "University of" one of these is a system of campuses, so the town that follows is part of the name.
states: >-
  ALABAMA ALASKA ARKANSAS CALIFORNIA COLORADO HAWAII ILLINOIS LOUISIANA MAINE MARYLAND MASSACHUSETTS MICHIGAN MINNESOTA
  MISSOURI NEBRASKA NEVADA CAROLINA TENNESSEE TEXAS WISCONSIN YORK
countries: USA US UNITED STATES
