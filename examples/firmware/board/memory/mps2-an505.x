/* The core starts in its secure state, which sees the memories at these addresses. */
MEMORY {
  FLASH : ORIGIN = 0x10000000, LENGTH = 4M
  RAM   : ORIGIN = 0x38000000, LENGTH = 2M
}
