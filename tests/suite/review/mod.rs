mod planted;
mod slips;
mod wording;
