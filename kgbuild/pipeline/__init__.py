"""From files to stored records: finding, reading and extracting, in worker processes."""
