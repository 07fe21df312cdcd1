# A rebate claim with one article number, goods sold by weight, and the page number at the foot.
numbers: {decimal: ".", thousands: ",", quantity_decimals: 1, credit: brackets}

line: [quantity, article_no, name, unit_discount, row_total]
header: [contract_marker, contract_no, customer_name, customer_no]
page_marker_at: bottom

codes:
  article_no: {prefix: SKU, digits: [4, 8]}
  customer_no: {digits: [3, 8]}
  contract_no: {digits: [4, 10]}

markers:
  page: [Page]
  invoice: [Claim]
  contract: [Agreement]
  subtotal: [Account subtotal]
  total: [Amount due]
  headings: [Qty, Item, Description, Rebate, Value]
  ignore: [Carried forward, Brought forward]
