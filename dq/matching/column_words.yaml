# Words that tell what a column holds. Values are compared in upper case, headers in lower case.
values:
  street: >-
    ST STREET RD ROAD AVE AVENUE AV BLVD BOULEVARD DR DRIVE LN LANE PL PLACE CT COURT CRESCENT CIRCUIT CLOSE WAY HWY
    HIGHWAY PKWY PARKWAY TERRACE SQUARE PLAZA SUITE STE APT RUE CHEMIN VIA VIALE PIAZZA CALLE AVENIDA RUA STR STRASSE
    PLATZ WEG STRAAT LAAN GATAN VAGEN VEJ
  organisation: >-
    INC INCORPORATED LLC LLP LTD LIMITED CORP CORPORATION COMPANY PLC GMBH AG BV NV SARL SRL SPA PTY PVT HOLDINGS
    UNIVERSITY UNIV UNIVERSITE UNIVERSITAT UNIVERSITA UNIVERSIDAD UNIVERSIDADE UNIVERSITEIT COLLEGE INSTITUTE INSTITUT
    SCHOOL DEPARTMENT DEPT FACULTY LABORATORY LABORATORIES LABS HOSPITAL CLINIC FOUNDATION ASSOCIATION SOCIETY COUNCIL
    MINISTRY AGENCY BANK ASSOCIATES PARTNERS ENTERPRISES INDUSTRIES TECHNOLOGIES SERVICES RESEARCH
headers:
  price: price cost amount msrp rrp preis prix precio pris
  goods: description desc descr item product part material article sku goods bezeichnung
  party: >-
    company employer organisation organization institution affiliation applicant assignee vendor supplier customer
    person author artist owner contact surname firstname lastname fullname given forename first last full
  name: name
  given: given first forename firstname fname givenname vorname prenom
  title: title
  birth: birth birthdate birthday born dob
  stamp: created updated modified added entered loaded registered timestamp
  place: street address addr house town city suburb zip zipcode postcode postal plz ort state province county country
  family: surname last lastname lname family nachname
