def main(seats: int, seat_price: float, booking_fee: float) -> dict:
    return {"total": round(seats * seat_price + booking_fee, 2)}
