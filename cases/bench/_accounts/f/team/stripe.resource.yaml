description: Our Stripe account
resource_type: stripe
value:
  token: not-a-real-stripe-token
