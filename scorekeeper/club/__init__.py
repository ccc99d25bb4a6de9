"""The whole product without a face. Each thing that a user can do is one call, which never prints, asks or exits."""
