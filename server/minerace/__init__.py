"""The Minerace server. Its modules are private: programs use `minerace_client` or protocol.md."""
