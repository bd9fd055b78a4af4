type: inline
fields:
  seat_price: {type: static, value: 35}
  booking_fee: {type: static, value: 4}
