"""The shapes of requests and replies. The OpenAPI document is made from them."""
