# Every step and key of format 1. This file must open in every later release.
version: 1
folder: m
steps:
  - fix: safe
  - split: shop-notes
    description: The card reader needs a weekly restart
    parts:
      - {at: Gift vouchers, name: voucher-expiry, description: "Vouchers: one year"}
      - {at: 10, name: late-requests, description: Late requests are refused}
  - {link: flour-supplier, to: dough-sheet}
  - {set: weights-in-grams, description: Whole grams only, type: feedback, title: Grams, hook: never kilos}
  - {replace: voucher-expiry, old: after one year, new: after 1.10 years}
  - {keep: dough-sheet, rule: note-multi-fact, reason: one sheet}
  - {keep: flour-supplier, rule: date-relative, at: Flour is ordered}
  - {merge: late-requests, into: order-cutoff}
  - {mv: shop-notes, to: card-reader}
  - {retire: allergen-labels, by: dough-sheet}
  - {rm: short-replies, unlink: true}
  - {hub: buying, description: Open before ordering, notes: [flour-supplier, voucher-expiry]}
  - fit: true
