"""The search for allocations in the kernel whose failure would end the process."""
