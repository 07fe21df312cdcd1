# A wholesaler's claim on a producer for discounts given to public kitchens.
numbers: {decimal: ",", thousands: " "}

line: [name, unit, article_no, producer_article_no, quantity, unit_discount, unit_discount_again, row_total]
header: [customer_no, customer_name, contract_marker, contract_no]
units: [ST, KG, KRT, FRP, L]

codes:
  article_no: {digits: [4, 8]}
  producer_article_no: {prefix: AXX, digits: [3, 8]}
  customer_no: {digits: [3, 8]}
  contract_no: {digits: [4, 10]}

markers:
  page: [Sida]
  invoice: [Faktura, Fakturanr]
  contract: [Avtal]
  subtotal: [Summa kund]
  total: [Totalt att betala, Att betala]
  headings: [Benämning, Enh, Artikelnr, Antal, Rabatt, Ersättning, Belopp]
  ignore: [Transport]
