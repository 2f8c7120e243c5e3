"""Files to plain records: term banks and bilingual jobs. Nothing here prints."""
