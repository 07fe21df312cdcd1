# What the automatic key knows about words in any trade. Each value is a list of words, separated by spaces.

# Words that say nothing about which item is meant.
fillers: AN AND THE OF FOR WITH BY

# Words that set two things in order: RED WITH BLACK is not BLACK WITH RED.
connectors: WITH X BY TO ON OVER

# A unit that is often left out, so that 1/2 IN and 1/2 are the same size.
implied_units: IN MM

# A number before one of these is a quantity. 5 V and 12 V disagree, whatever else the texts say.
units: >-
  IN FT YD MM CM M KM MIL OZ LB G KG MG L ML CL GAL QT V KV MV VAC VDC A MA UA AH MAH W KW MW HP OHM F UF NF PF H UH NH
  MH HZ KHZ MHZ GHZ RPM PSI BAR KB MB GB TB MP DB GA GAUGE AWG TPI GRIT PACK PC PIN PORT WAY CORE DEGREE PPM P

# A number before one of these, perhaps with words from `before_packs` between, counts a pack or names a series.
packs: BOX PACK BAG CASE CARTON CARD ROLL SPOOL REEL COIL PC COUNT SERIES
before_packs: PER FT YD PC

# A number after one of these is a strength.
grades: GRADE GRD GR CLASS CL SCH SCHEDULE

# Nor is one of these a size: elbows of every size turn by 90 degrees, and are made of 316 steel.
never_sizes: 37 45 90 304 316

# Words that reverse the meaning of the rest.
negations: NON NOT NO WITHOUT UN ANTI LESS

# Endings that make another word, not a longer spelling of the same one.
endings: LESS FREE PROOF DRIVER

# Within a set, each word rules out the others.
contrasts:
  colour: >-
    BLACK WHITE RED GREEN BLUE YELLOW ORANGE PURPLE VIOLET PINK BROWN GRAY SILVER GOLD BEIGE TAN CREAM IVORY AMBER CLEAR
    NAVY TEAL CYAN MAGENTA GRAPHITE
  gender: MALE FEMALE
  wearer: MEN WOMEN BOYS GIRLS
  hand: LEFT RIGHT
  end: FRONT REAR
  level: UPPER LOWER
  side: INNER OUTER INSIDE OUTSIDE INTERNAL EXTERNAL
  place: INDOOR OUTDOOR
  flow: INLET OUTLET INPUT OUTPUT
  size: SMALL MEDIUM LARGE XS XL XXL XXXL
  shade: LIGHT DARK
  reach: SHORT LONG
  thickness: THICK THIN
  texture: COARSE FINE
  count: >-
    TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN ELEVEN TWELVE THIRTEEN FOURTEEN FIFTEEN SIXTEEN SEVENTEEN EIGHTEEN
    NINETEEN TWENTY THIRTY FORTY FIFTY SIXTY SEVENTY EIGHTY NINETY
  polarity: POSITIVE NEGATIVE
  material: STAINLESS STEEL BRASS BRONZE COPPER ALUMINUM NYLON PLASTIC RUBBER VINYL

# Each key is written as its value before anything is compared.
spellings:
  II: "2"
  III: "3"
  GREY: GRAY
  BLK: BLACK
  WHT: WHITE
  ALUM: ALUMINUM
  ALUMINIUM: ALUMINUM
  COLOUR: COLOR
  MENS: MEN
  WOMENS: WOMEN
  INCH: IN
  INCHES: IN
  FOOT: FT
  FEET: FT
  YARD: YD
  YARDS: YD
  YDS: YD
  LBS: LB
  POUND: LB
  OUNCE: OZ
  GALLON: GAL
  LITER: L
  LITRE: L
  LITRES: L
  VOLT: V
  VOLTS: V
  WATT: W
  WATTS: W
  OHMS: OHM
  MEGAPIXEL: MP
  BX: BOX
  SPL: SPOOL
  PK: PACK
  PACKAGE: PACK
  PKG: PACK
  PCS: PC
  PIECE: PC
  PIECES: PC
  DEG: DEGREE

# A column is about the record or the seller, and not the item, if its header has one of these words...
bookkeeping: ID ROW SKU SUPPLIER VENDOR SELLER SHOP SOURCE WAREHOUSE LOCATION BIN NOTE NOTES COMMENT COMMENTS URL
# ...and otherwise only these.
beside_bookkeeping: NAME NO NR NUMBER CODE ITEM RECORD

# A text that is only one of these is blank.
statuses: DISCONTINUED OBSOLETE DELETED INACTIVE VOID
