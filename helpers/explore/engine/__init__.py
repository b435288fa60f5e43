"""What every explorer is made of: controls, a picture, and the wiring between them."""
